variable "name" {}

variable "connections" {
  default = -1
}

resource "random_password" "this" {
  length = 28
}

resource "postgresql_role" "this" {
  name             = var.name
  login            = true
  connection_limit = var.connections
  password         = random_password.this.result
}
