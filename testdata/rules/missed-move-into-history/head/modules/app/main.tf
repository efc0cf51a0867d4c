variable "name" {}

resource "terraform_data" "this" {
  input = "queue-${var.name}"
}

moved {
  from = terraform_data.main
  to   = terraform_data.this
}
