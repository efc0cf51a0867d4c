module "stock" {
  source = "./modules/app"
  name   = "stock"
}

module "orders" {
  source = "./modules/app"
  name   = "orders"
}
