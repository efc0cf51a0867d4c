variable "name" {}

resource "random_password" "owner" {
  length  = 32
  special = false
}

resource "random_password" "db" {
  length  = 32
  special = false
}

resource "postgresql_role" "owner" {
  name     = var.name
  login    = true
  password = random_password.owner.result
}

resource "postgresql_role" "runtime" {
  name     = "${var.name}_runtime"
  login    = true
  password = random_password.db.result
}

resource "postgresql_database" "this" {
  name  = var.name
  owner = postgresql_role.owner.name
}

output "login" {
  value = postgresql_role.runtime.name
}

output "password" {
  value = random_password.db.result
}
