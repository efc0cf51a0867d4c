provider "vault" {}

locals {
  databases = toset(["orders", "stock"])
}

resource "vault_mount" "database" {
  for_each = local.databases
  path     = "db-${each.key}"
  type     = "database"
}

resource "vault_database_secret_backend_role" "readonly" {
  for_each            = local.databases
  backend             = vault_mount.database[each.key].path
  name                = "read"
  db_name             = "primary"
  default_ttl         = 86400
  creation_statements = ["CREATE ROLE \"{{name}}\" LOGIN PASSWORD '{{password}}' IN ROLE app_read"]
}

resource "vault_database_secret_backend_role" "readwrite" {
  for_each            = local.databases
  backend             = vault_mount.database[each.key].path
  name                = "write"
  db_name             = "primary"
  default_ttl         = 86400
  creation_statements = ["CREATE ROLE \"{{name}}\" LOGIN PASSWORD '{{password}}' IN ROLE app_write"]
}

resource "vault_policy" "readonly" {
  for_each = local.databases
  name     = "db-${each.key}-read"
  policy = jsonencode({
    path = {
      "db-${each.key}/creds/read" = {
        capabilities = ["read"]
      }
    }
  })
}
