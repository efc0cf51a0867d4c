provider "postgresql" {
  expected_version = "16.0.0"
}

locals {
  logins = {
    bi     = "superset"
    backup = "backup"
  }
}

resource "random_password" "login" {
  for_each = local.logins
  length   = 24
}

resource "postgresql_role" "login" {
  for_each = local.logins
  name     = each.value
  login    = true
  password = random_password.login[each.key].result
}

resource "postgresql_grant" "select" {
  for_each    = postgresql_role.login
  database    = "shop"
  schema      = "public"
  role        = each.value.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "select" {
  database    = "shop"
  schema      = "public"
  owner       = "shop"
  role        = postgresql_role.login["bi"].name
  object_type = "table"
  privileges  = ["SELECT"]
}

output "bi_user" {
  value = postgresql_role.login["bi"].name
}

output "bi_password" {
  value     = random_password.login["bi"].result
  sensitive = true
}
