provider "postgresql" {
  database         = "orders"
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "postgresql_role" "etl" {
  name             = "loader"
  login            = true
  connection_limit = 5
}

resource "postgresql_schema" "sales" {
  name  = "sales"
  owner = "orders_owner"
}

resource "postgresql_schema" "audit" {
  name  = "audit"
  owner = "orders_owner"
}

resource "postgresql_schema" "staging" {
  name  = "staging"
  owner = postgresql_role.etl.name
}
