resource "terraform_data" "queue" {
  input = "queue-orders"
}

resource "terraform_data" "legacy" {
  input = "legacy-export"
}
