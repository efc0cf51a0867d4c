provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "postgresql_role" "cartographer" {
  name = "maps_owner"
}

resource "postgresql_database" "maps" {
  name             = "maps"
  owner            = postgresql_role.cartographer.name
  connection_limit = 80
}

resource "postgresql_extension" "maps" {
  for_each = toset(["postgis", "hstore"])
  name     = each.key
  database = postgresql_database.maps.name
}

resource "postgresql_schema" "maps" {
  for_each = toset(["tiles", "routing"])
  name     = each.key
  database = postgresql_database.maps.name
  owner    = postgresql_role.cartographer.name
}
