provider "postgresql" {
  superuser        = false
  expected_version = "16.0.0"
}

locals {
  roles = toset(["prom_exporter", "query_stats"])
}

resource "random_password" "login" {
  for_each = local.roles
  length   = 32
  special  = false
}

resource "postgresql_role" "login" {
  for_each         = local.roles
  name             = each.key
  login            = true
  connection_limit = 5
  password         = random_password.login[each.key].result
}

resource "postgresql_grant_role" "pg_monitor" {
  for_each   = local.roles
  role       = postgresql_role.login[each.key].name
  grant_role = "pg_monitor"
}

resource "local_sensitive_file" "dsn" {
  for_each = local.roles
  filename = "out/${each.key}.dsn"
  content  = "postgres://${each.key}:${random_password.login[each.key].result}@db.acme.example/postgres?sslmode=verify-full"
}
