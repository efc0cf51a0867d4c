provider "postgresql" {
  expected_version = "16.0.0"
  database         = "reporting"
}

resource "postgresql_extension" "postgres_fdw" {
  name     = "postgres_fdw"
  database = "reporting"
}

module "billing_link" {
  source  = "./modules/link"
  name    = "billing"
  wrapper = postgresql_extension.postgres_fdw.name
}

module "crm_link" {
  source  = "./modules/link"
  name    = "crm"
  wrapper = postgresql_extension.postgres_fdw.name
}
