provider "vault" {}

module "orders" {
  source = "./modules/database"
  name   = "orders"
}

module "stock" {
  source = "./modules/database"
  name   = "stock"
}
