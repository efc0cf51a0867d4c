provider "postgresql" {
  username         = "postgres"
  sslmode          = "disable"
  expected_version = "16.0.0"
}

resource "postgresql_role" "readers" {
  name = "warehouse_readers"
}

locals {
  analysts = ["abrandt", "mreyes", "swong"]
}

resource "random_password" "analyst" {
  count   = length(local.analysts)
  length  = 24
  special = false
}

resource "postgresql_role" "analyst" {
  count            = length(local.analysts)
  name             = local.analysts[count.index]
  login            = true
  password         = random_password.analyst[count.index].result
  connection_limit = 5
  lifecycle {
    ignore_changes = [roles]
  }
}

resource "postgresql_grant_role" "analyst" {
  count      = length(local.analysts)
  role       = postgresql_role.analyst[count.index].name
  grant_role = postgresql_role.readers.name
}

output "passwords" {
  value     = zipmap(local.analysts, random_password.analyst[*].result)
  sensitive = true
}
