provider "postgresql" {
  expected_version = "16.0.0"
}

resource "random_password" "bi" {
  length = 24
}

resource "random_password" "backup" {
  length = 24
}

resource "postgresql_role" "bi" {
  name     = "metabase"
  login    = true
  password = random_password.bi.result
}

resource "postgresql_role" "backup" {
  name     = "backup"
  login    = true
  password = random_password.backup.result
}

resource "postgresql_grant" "bi" {
  database    = "shop"
  schema      = "public"
  role        = postgresql_role.bi.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_grant" "backup" {
  database    = "shop"
  schema      = "public"
  role        = postgresql_role.backup.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "bi" {
  database    = "shop"
  schema      = "public"
  owner       = "shop"
  role        = postgresql_role.bi.name
  object_type = "table"
  privileges  = ["SELECT"]
}

output "bi_user" {
  value = postgresql_role.bi.name
}

output "bi_password" {
  value     = random_password.bi.result
  sensitive = true
}
