resource "terraform_data" "jobs" {
  input = "q"
}

resource "terraform_data" "work" {
  input = "w"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs
}

moved {
  from = terraform_data.queue
  to   = terraform_data.work
}
