provider "postgresql" {
  username         = "postgres"
  sslmode          = "disable"
  expected_version = "16.0.0"
}

resource "postgresql_role" "readers" {
  name = "warehouse_readers"
}

locals {
  analysts = toset(["abrandt", "tokafor", "swong"])
}

resource "random_password" "analyst" {
  for_each = local.analysts
  length   = 24
  special  = false
}

resource "postgresql_role" "analyst" {
  for_each         = local.analysts
  name             = each.key
  login            = true
  password         = random_password.analyst[each.key].result
  connection_limit = 5
  lifecycle {
    ignore_changes = [roles]
  }
}

resource "postgresql_grant_role" "analyst" {
  for_each   = local.analysts
  role       = postgresql_role.analyst[each.key].name
  grant_role = postgresql_role.readers.name
}

output "passwords" {
  value     = { for name, p in random_password.analyst : name => p.result }
  sensitive = true
}
