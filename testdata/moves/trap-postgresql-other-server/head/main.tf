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

resource "postgresql_role" "shop" {
  name  = "shop"
  login = true
}

resource "postgresql_database" "shop" {
  name  = "shop"
  owner = postgresql_role.shop.name
}

resource "postgresql_role" "dwh_reporting" {
  provider = postgresql.warehouse
  name     = "reporting"
  login    = true
}

resource "postgresql_database" "dwh_reporting" {
  provider = postgresql.warehouse
  name     = "reporting"
  owner    = postgresql_role.dwh_reporting.name
}

resource "postgresql_schema" "dwh_marts" {
  provider = postgresql.warehouse
  name     = "marts"
  database = postgresql_database.dwh_reporting.name
}
