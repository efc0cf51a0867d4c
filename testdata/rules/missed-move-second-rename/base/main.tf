resource "terraform_data" "jobs" {
  input = "queue-orders"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}
