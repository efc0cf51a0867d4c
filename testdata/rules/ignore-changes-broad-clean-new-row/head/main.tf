terraform {
  required_version = ">= 1.9"
  backend "local" {}
}

variable "suffix" {}

variable "apps" {
  default = [
    { name = "api" },
    { name = "web" },
  ]
}

resource "terraform_data" "app" {
  for_each = { for app in var.apps : "${app.name}-${var.suffix}" => app }
  input    = "made for ${each.value.name}"

  lifecycle {
    ignore_changes = [input]
  }
}
