resource "terraform_data" "queue" {
  count = 1
  input = "queue-orders"
}
