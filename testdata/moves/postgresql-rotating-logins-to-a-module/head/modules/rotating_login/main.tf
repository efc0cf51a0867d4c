variable "name" {}

variable "connections" {}

resource "time_rotating" "this" {
  rotation_years = 2
}

resource "random_password" "this" {
  length = 32
  keepers = {
    period = time_rotating.this.id
  }
}

resource "postgresql_role" "this" {
  name             = var.name
  login            = true
  password         = random_password.this.result
  connection_limit = var.connections
}
