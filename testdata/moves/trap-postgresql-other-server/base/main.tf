provider "postgresql" {
  host             = "127.0.0.1"
  port             = 15432
  expected_version = "16.0.0"
}

provider "postgresql" {
  alias            = "warehouse"
  host             = "127.0.0.1"
  port             = 15433
  expected_version = "16.0.0"
}

resource "postgresql_role" "etl" {
  provider = postgresql.warehouse
  name     = "etl"
}

resource "postgresql_role" "app" {
  name  = "shop"
  login = true
}

resource "postgresql_database" "app" {
  name  = "shop"
  owner = postgresql_role.app.name
}

resource "postgresql_role" "reporting" {
  name  = "reporting"
  login = true
}

resource "postgresql_database" "reporting" {
  name  = "reporting"
  owner = postgresql_role.reporting.name
}

resource "postgresql_schema" "marts" {
  name     = "marts"
  database = postgresql_database.reporting.name
}
