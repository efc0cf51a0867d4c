resource "terraform_data" "jobs" {
  input = "jobs-${terraform.workspace}"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}
