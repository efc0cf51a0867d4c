module "app" {
  source = "../modules/app"
  zones  = ["west"]
}
