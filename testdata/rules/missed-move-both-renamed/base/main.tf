module "app" {
  source = "./modules/app"
  name   = "orders"
}

module "stock" {
  source = "./modules/app"
  name   = "stock"
}
