module "invoices" {
  source = "./modules/app"
  name   = "billing"
}

moved {
  from = module.biling
  to   = module.invoices
}
