variable "name" {}

resource "terraform_data" "jobs" {
  input = "queue-${var.name}"
}

resource "terraform_data" "topic" {
  input = "topic-${var.name}"
}
