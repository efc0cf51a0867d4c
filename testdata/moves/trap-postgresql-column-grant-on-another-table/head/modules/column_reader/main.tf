variable "role" {}

variable "database" {}

variable "reads" {}

resource "postgresql_role" "this" {
  name  = var.role
  login = false
}

resource "postgresql_grant" "usage" {
  database    = var.database
  role        = postgresql_role.this.name
  schema      = "public"
  object_type = "schema"
  privileges  = ["USAGE"]
}

resource "postgresql_grant" "columns" {
  for_each    = var.reads
  database    = var.database
  role        = postgresql_role.this.name
  schema      = "public"
  object_type = "column"
  objects     = [each.value.table]
  columns     = each.value.columns
  privileges  = ["SELECT"]
}
