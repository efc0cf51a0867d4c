terraform {
  required_version = ">= 1.9"
  backend "local" {}
}

variable "name" {}

resource "terraform_data" "app" {
  input = "${var.name}-v1"

  lifecycle {
    ignore_changes = [input]
  }
}
