variable "name" {}

resource "terraform_data" "queue" {
  input = "queue-${var.name}"
}
