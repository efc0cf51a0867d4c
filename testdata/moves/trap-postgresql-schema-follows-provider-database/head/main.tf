provider "postgresql" {
  database         = "orders"
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

provider "postgresql" {
  alias            = "warehouse"
  database         = "warehouse"
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "postgresql_role" "loader" {
  name             = "loader"
  login            = true
  connection_limit = 10
}

module "sales" {
  source = "./modules/schema"
  name   = "sales"
  owner  = "orders_owner"
}

module "audit" {
  source = "./modules/schema"
  name   = "audit"
  owner  = "orders_owner"
}

module "staging" {
  source = "./modules/schema"
  providers = {
    postgresql = postgresql.warehouse
  }
  name  = "staging"
  owner = postgresql_role.loader.name
}
