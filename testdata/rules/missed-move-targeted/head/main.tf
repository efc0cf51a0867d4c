resource "terraform_data" "jobs" {
  input = "queue-orders"
}
