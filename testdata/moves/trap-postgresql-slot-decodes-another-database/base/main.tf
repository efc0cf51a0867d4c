provider "postgresql" {
  sslmode          = "disable"
  expected_version = "16.0.0"
}

resource "postgresql_role" "cdc" {
  name        = "debezium"
  login       = true
  replication = true
}

resource "postgresql_replication_slot" "orders" {
  name     = "debezium"
  plugin   = "pgoutput"
  database = "orders"
}

resource "postgresql_publication" "orders" {
  name       = "dbz_publication"
  database   = "orders"
  all_tables = true
}
