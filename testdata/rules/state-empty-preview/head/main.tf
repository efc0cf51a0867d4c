resource "terraform_data" "db" {
  input = "orders"
}

resource "terraform_data" "cache" {
  input = "sessions"
}
