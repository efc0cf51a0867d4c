module "orders" {
  source = "./modules/app"
  count  = 1
  name   = "orders"
}

moved {
  from = module.app
  to   = module.orders
}
