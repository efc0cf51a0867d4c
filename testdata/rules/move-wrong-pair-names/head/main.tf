resource "terraform_data" "orders" {
  triggers_replace = "orders-queue"
}

resource "terraform_data" "stock" {
  triggers_replace = "stock-queue"
}

moved {
  from = terraform_data.a
  to   = terraform_data.stock
}

moved {
  from = terraform_data.b
  to   = terraform_data.orders
}
