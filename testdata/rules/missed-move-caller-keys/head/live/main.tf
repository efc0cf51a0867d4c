module "app" {
  source = "../modules/app"
  zones  = ["east", "west"]
}
