variable "name" {}

variable "password" {
  default = null
}

resource "random_password" "login" {
  length  = 32
  special = false
}

locals {
  password = coalesce(var.password, random_password.login.result)
}

resource "postgresql_role" "this" {
  name     = var.name
  login    = true
  password = local.password
}

output "password" {
  value     = local.password
  sensitive = true
}
