variable "name" {}

resource "postgresql_role" "owner" {
  name = "${var.name}_owner"
}

resource "postgresql_database" "this" {
  name             = var.name
  owner            = postgresql_role.owner.name
  connection_limit = 50
}

output "name" {
  value = postgresql_database.this.name
}

output "owner" {
  value = postgresql_role.owner.name
}
