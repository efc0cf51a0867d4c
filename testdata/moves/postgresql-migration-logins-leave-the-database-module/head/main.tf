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

module "migration_login" {
  source      = "./modules/login"
  for_each    = local.databases
  name        = "${each.key}_migrator"
  member_of   = [module.db[each.key].owner]
  secret_path = "db/${each.key}"
}
