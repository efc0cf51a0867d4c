terraform {
  required_providers {
    postgresql = { source = "hashicorp/postgresql" }
  }
}

resource "postgresql_role" "this" {
  name  = "monitoring"
  login = true
  roles = ["pg_monitor"]
}

resource "postgresql_extension" "statements" {
  name     = "pg_stat_statements"
  database = "postgres"
}
