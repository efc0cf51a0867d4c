variable "name" {}

resource "terraform_data" "queue" {
  count = 1
  input = "queue-${var.name}"
}

resource "terraform_data" "topic" {
  input = "topic-${var.name}"
}
