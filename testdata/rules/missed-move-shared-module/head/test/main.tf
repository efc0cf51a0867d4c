module "app" {
  source = "../modules/app"
  name   = "test"
}
