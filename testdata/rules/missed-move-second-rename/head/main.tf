resource "terraform_data" "orders" {
  input = "queue-orders"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}
