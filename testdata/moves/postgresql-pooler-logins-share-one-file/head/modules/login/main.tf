variable "name" {}

variable "connections" {}

resource "random_password" "this" {
  length  = 28
  special = false
}

resource "postgresql_role" "this" {
  name             = var.name
  login            = true
  connection_limit = var.connections
  password         = random_password.this.result
}

output "password" {
  value     = random_password.this.result
  sensitive = true
}
