resource "terraform_data" "queue" {
  count = 0
  input = "queue-orders"
}

resource "terraform_data" "jobs" {
  count = 1
  input = "queue-orders"
}
