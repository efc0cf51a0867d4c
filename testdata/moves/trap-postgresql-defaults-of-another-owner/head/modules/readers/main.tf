variable "name" {}

variable "database" {}

variable "schema" {}

variable "creators" {}

variable "columns" {}

resource "postgresql_role" "this" {
  name = var.name
}

resource "postgresql_grant" "schema" {
  database    = var.database
  schema      = var.schema
  role        = postgresql_role.this.name
  object_type = "schema"
  privileges  = ["USAGE"]
}

resource "postgresql_grant" "columns" {
  for_each    = var.columns
  database    = var.database
  schema      = var.schema
  role        = postgresql_role.this.name
  object_type = "column"
  objects     = [each.key]
  columns     = each.value
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "tables" {
  for_each    = toset(var.creators)
  database    = var.database
  schema      = var.schema
  owner       = each.key
  role        = postgresql_role.this.name
  object_type = "table"
  privileges  = ["SELECT"]
}
