module "app" {
  source = "./modules/app"
  name   = "a"
}

moved {
  from = terraform_data.queue
  to   = module.app
}
