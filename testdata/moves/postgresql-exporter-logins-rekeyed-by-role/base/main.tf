provider "postgresql" {
  superuser        = false
  expected_version = "16.0.0"
}

locals {
  tools = {
    prometheus = "prom_exporter"
    pganalyze  = "query_stats"
  }
}

resource "random_password" "monitoring" {
  for_each = local.tools
  length   = 32
  special  = false
}

resource "postgresql_role" "monitoring" {
  for_each         = local.tools
  name             = each.value
  login            = true
  connection_limit = 3
  password         = random_password.monitoring[each.key].result
}

resource "postgresql_grant_role" "monitoring" {
  for_each   = local.tools
  role       = postgresql_role.monitoring[each.key].name
  grant_role = "pg_monitor"
}

resource "local_sensitive_file" "monitoring" {
  for_each = local.tools
  filename = "out/${each.value}.dsn"
  content  = "postgres://${each.value}:${random_password.monitoring[each.key].result}@db.acme.example/postgres?sslmode=require"
}
