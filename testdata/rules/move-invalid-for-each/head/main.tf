resource "terraform_data" "jobs" {
  input = "q"
}

moved {
  for_each = toset(["a"])
  from     = terraform_data.queue
  to       = terraform_data.jobs
}
