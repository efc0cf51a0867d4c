module "web" {
  source = "./modules/app"
}

moved {
  from = module.app
  to   = module.web
}
