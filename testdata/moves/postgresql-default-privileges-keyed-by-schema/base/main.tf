provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0.0"
}

locals {
  schemas = ["sales", "finance"]
}

resource "random_password" "ro" {
  length  = 32
  special = false
}

resource "postgresql_role" "ro" {
  name     = "analyst"
  login    = true
  password = random_password.ro.result
}

resource "postgresql_default_privileges" "tables" {
  count       = length(local.schemas)
  database    = "warehouse"
  schema      = local.schemas[count.index]
  owner       = "loader"
  role        = postgresql_role.ro.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "sequences" {
  count       = length(local.schemas)
  database    = "warehouse"
  schema      = local.schemas[count.index]
  owner       = "loader"
  role        = postgresql_role.ro.name
  object_type = "sequence"
  privileges  = ["SELECT"]
}
