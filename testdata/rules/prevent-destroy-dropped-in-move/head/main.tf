module "app" {
  source = "./modules/app"
}

moved {
  from = local_file.config
  to   = module.app.local_file.config
}
