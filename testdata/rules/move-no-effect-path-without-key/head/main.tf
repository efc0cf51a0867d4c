module "app" {
  source   = "./modules/app"
  for_each = toset(["orders", "stock"])
  name     = each.key
}

moved {
  from = module.app.terraform_data.queue
  to   = module.app.terraform_data.jobs
}
