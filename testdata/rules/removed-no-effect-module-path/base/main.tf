module "app" {
  source = "./modules/app"
  name   = "a"
}
