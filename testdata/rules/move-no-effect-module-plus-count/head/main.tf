module "orders" {
  source = "./modules/app"
  name   = "orders"
}

moved {
  from = module.app
  to   = module.orders
}
