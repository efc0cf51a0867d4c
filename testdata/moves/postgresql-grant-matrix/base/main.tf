provider "postgresql" {
  expected_version = "16.0.0"
}

resource "postgresql_role" "analyst" {
  name = "analyst"
}

resource "postgresql_role" "helpdesk" {
  name = "support"
}

resource "postgresql_grant" "analyst_sales" {
  database    = "shop"
  role        = "analyst"
  schema      = "sales"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_grant" "analyst_stock" {
  database    = "shop"
  role        = "analyst"
  schema      = "stock"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_grant" "helpdesk_sales" {
  database    = "shop"
  role        = "support"
  schema      = "sales"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_extension" "trgm" {
  name     = "pg_trgm"
  database = "shop"
}

resource "postgresql_extension" "uuid" {
  name     = "uuid-ossp"
  database = "shop"
}
