provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0.0"
}

resource "random_password" "analyst" {
  length  = 32
  special = false
}

resource "postgresql_role" "analyst" {
  name             = "analyst"
  login            = true
  connection_limit = 20
  password         = random_password.analyst.result
}

resource "postgresql_default_privileges" "read" {
  for_each    = { for p in setproduct(["finance", "sales"], ["sequence", "table"]) : join(".", p) => p }
  database    = "warehouse"
  schema      = each.value[0]
  owner       = "loader"
  role        = postgresql_role.analyst.name
  object_type = each.value[1]
  privileges  = ["SELECT"]
}
