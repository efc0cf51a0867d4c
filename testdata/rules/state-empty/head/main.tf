resource "terraform_data" "database" {
  input = "orders"
}

resource "terraform_data" "cache" {
  input = "sessions"
}
