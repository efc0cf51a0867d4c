provider "postgresql" {
  expected_version = "16.0.0"
}

resource "postgresql_role" "analyst" {
  name = "analyst"
}

resource "postgresql_grant" "analyst_usage" {
  database    = "shop"
  schema      = "sales"
  role        = postgresql_role.analyst.name
  object_type = "schema"
  privileges  = ["USAGE"]
}

resource "postgresql_grant" "customer_columns" {
  database    = "shop"
  schema      = "sales"
  role        = postgresql_role.analyst.name
  object_type = "column"
  objects     = ["customers"]
  columns     = ["id", "country"]
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "app_tables" {
  database    = "shop"
  schema      = "sales"
  owner       = "shop_app"
  role        = postgresql_role.analyst.name
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_default_privileges" "loader_tables" {
  database    = "shop"
  schema      = "sales"
  owner       = "loader"
  role        = postgresql_role.analyst.name
  object_type = "table"
  privileges  = ["SELECT"]
}
