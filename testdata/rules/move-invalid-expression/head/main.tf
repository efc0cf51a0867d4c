variable "key" {
  default = "a"
}

resource "terraform_data" "jobs" {
  for_each = toset([var.key])
  input    = "q"
}

moved {
  from = terraform_data.queue
  to   = terraform_data.jobs[var.key]
}
