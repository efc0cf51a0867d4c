module "orders" {
  source = "./modules/app"
  name   = "orders"
}

resource "terraform_data" "alarm" {
  input = "alarm-orders"
}
