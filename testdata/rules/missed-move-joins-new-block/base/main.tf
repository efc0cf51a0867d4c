module "stock" {
  source = "./modules/app"
  name   = "stock"
}

resource "terraform_data" "orders" {
  input = "queue-orders"
}
