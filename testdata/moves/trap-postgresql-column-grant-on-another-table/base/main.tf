provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "postgresql_role" "support" {
  name  = "support"
  login = false
}

resource "postgresql_grant" "support_usage" {
  database    = "shop"
  role        = postgresql_role.support.name
  schema      = "public"
  object_type = "schema"
  privileges  = ["USAGE"]
}

resource "postgresql_grant" "support_orders" {
  database    = "shop"
  role        = postgresql_role.support.name
  schema      = "public"
  object_type = "column"
  objects     = ["orders"]
  columns     = ["id", "status"]
  privileges  = ["SELECT"]
}

resource "postgresql_grant" "support_contacts" {
  database    = "shop"
  role        = postgresql_role.support.name
  schema      = "public"
  object_type = "column"
  objects     = ["customers"]
  columns     = ["id", "email"]
  privileges  = ["SELECT"]
}
