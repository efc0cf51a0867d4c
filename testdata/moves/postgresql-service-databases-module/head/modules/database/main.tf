variable "name" {}

variable "extensions" {}

variable "readers" {}

resource "random_password" "owner" {
  length  = 30
  special = false
}

resource "postgresql_role" "owner" {
  name             = var.name
  login            = true
  password         = random_password.owner.result
  connection_limit = 50
}

resource "postgresql_database" "this" {
  name  = var.name
  owner = postgresql_role.owner.name
}

resource "postgresql_grant" "read" {
  for_each    = toset(var.readers)
  database    = postgresql_database.this.name
  role        = each.key
  schema      = "public"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_extension" "this" {
  for_each = toset(var.extensions)
  name     = each.key
  database = postgresql_database.this.name
}
