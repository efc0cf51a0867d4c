resource "terraform_data" "a" {
  triggers_replace = "orders-queue"
}

resource "terraform_data" "b" {
  triggers_replace = "stock-queue"
}
