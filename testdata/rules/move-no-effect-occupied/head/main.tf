resource "terraform_data" "primary" {
  input = "orders-db"
}

moved {
  from = terraform_data.replica
  to   = terraform_data.primary
}
