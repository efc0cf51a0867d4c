provider "postgresql" {
  username         = "postgres"
  sslmode          = "disable"
  expected_version = "16.0.0"
}

provider "vault" {}

resource "random_password" "shop_app" {
  length  = 32
  special = false
}

resource "postgresql_role" "shop_app" {
  name     = "shop_app"
  login    = true
  password = random_password.shop_app.result
}

locals {
  readers = toset(["hlindqvist", "jmwangi"])
}

# Personal logins, so that the audit log names who ran a query.
resource "random_password" "readonly" {
  for_each = local.readers
  length   = 32
  special  = false
}

resource "postgresql_role" "readonly" {
  for_each = local.readers
  name     = each.key
  login    = true
  password = random_password.readonly[each.key].result
}

resource "postgresql_grant" "readonly" {
  for_each    = local.readers
  database    = "shop"
  schema      = "public"
  role        = postgresql_role.readonly[each.key].name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "vault_kv_secret_v2" "readonly" {
  for_each = local.readers
  mount    = "kv"
  name     = "people/${each.key}/shop-db"
  data_json = jsonencode({
    username = postgresql_role.readonly[each.key].name
    password = random_password.readonly[each.key].result
  })
}
