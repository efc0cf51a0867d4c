variable "name" {}

resource "terraform_data" "queue" {
  input = "queue-${var.name}"
}

resource "terraform_data" "topic" {
  input = "topic-${var.name}"
}
