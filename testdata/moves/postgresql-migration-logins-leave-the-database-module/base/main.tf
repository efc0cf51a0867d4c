provider "postgresql" {
  username         = "postgres"
  sslmode          = "disable"
  expected_version = "16.0.0"
}

provider "vault" {}

locals {
  databases = toset(["orders", "ledger"])
}

module "db" {
  source   = "./modules/database"
  for_each = local.databases
  name     = each.key
}
