variable "name" {}

resource "postgresql_role" "owner" {
  name = "${var.name}_owner"
}

resource "postgresql_database" "this" {
  name  = var.name
  owner = postgresql_role.owner.name
}

resource "random_password" "app" {
  length  = 32
  special = false
}

resource "postgresql_role" "app" {
  name     = "${var.name}_app"
  login    = true
  password = random_password.app.result
}

output "owner" {
  value = postgresql_role.owner.name
}
