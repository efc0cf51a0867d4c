provider "postgresql" {
  expected_version = "16.0.0"
  superuser        = false
}

resource "postgresql_role" "analyst" {
  name = "analyst"
}

resource "random_password" "billing_db" {
  length  = 30
  special = false
}

resource "random_password" "crm_db" {
  length  = 30
  special = false
}

resource "postgresql_role" "billing" {
  name     = "billing"
  login    = true
  password = random_password.billing_db.result
}

resource "postgresql_role" "crm" {
  name     = "crm"
  login    = true
  password = random_password.crm_db.result
}

resource "postgresql_database" "billing" {
  name  = "billing"
  owner = postgresql_role.billing.name
}

resource "postgresql_database" "crm" {
  name  = "crm"
  owner = postgresql_role.crm.name
}

resource "postgresql_grant" "billing_ro" {
  database    = postgresql_database.billing.name
  role        = postgresql_role.analyst.name
  schema      = "public"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_grant" "crm_ro" {
  database    = postgresql_database.crm.name
  role        = postgresql_role.analyst.name
  schema      = "public"
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_extension" "trgm" {
  name     = "pg_trgm"
  database = postgresql_database.crm.name
}
