provider "postgresql" {
  expected_version = "16.0.0"
}

locals {
  readers = {
    analyst = 10
    support = -1
  }
  schemas = ["sales", "stock"]
}

resource "postgresql_role" "reader" {
  for_each         = local.readers
  name             = each.key
  connection_limit = each.value
}

resource "postgresql_grant" "read" {
  for_each    = { for p in setproduct(keys(local.readers), local.schemas) : join("/", p) => p }
  database    = "shop"
  role        = postgresql_role.reader[each.value[0]].name
  schema      = each.value[1]
  object_type = "table"
  privileges  = ["SELECT"]
}

resource "postgresql_extension" "this" {
  for_each = toset(["pg_trgm", "uuid-ossp"])
  name     = each.key
  database = "shop"
}
