resource "terraform_data" "jobs" {
  input = "q"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}
