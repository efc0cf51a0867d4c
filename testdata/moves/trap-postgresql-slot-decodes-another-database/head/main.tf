provider "postgresql" {
  sslmode          = "disable"
  expected_version = "16.0.0"
}

resource "postgresql_role" "connector" {
  name        = "debezium"
  login       = true
  replication = true
}

resource "postgresql_replication_slot" "billing" {
  name     = "debezium"
  plugin   = "pgoutput"
  database = "billing"
}

resource "postgresql_publication" "billing" {
  name       = "dbz_publication"
  database   = "billing"
  all_tables = true
}
