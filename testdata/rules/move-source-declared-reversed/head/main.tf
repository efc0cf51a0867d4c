resource "terraform_data" "jobs" {
  input = "q"
}

moved {
  from = terraform_data.jobs
  to   = terraform_data.queue
}
