resource "terraform_data" "primary" {
  input = "orders-db"
}

resource "terraform_data" "replica" {
  input = "orders-db-copy"
}
