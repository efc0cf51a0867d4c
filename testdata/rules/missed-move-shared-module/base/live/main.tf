module "app" {
  source = "../modules/app"
  name   = "live"
}
