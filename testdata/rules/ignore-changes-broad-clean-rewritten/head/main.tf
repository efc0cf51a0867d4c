terraform {
  required_version = ">= 1.9"
  backend "local" {}
}

variable "name" {}

resource "terraform_data" "app" {
  input = format("%s-v1", var.name)

  lifecycle {
    ignore_changes = [input]
  }
}
