variable "billing_tunnel_port" {}

variable "helpdesk_tunnel_port" {}

terraform {
  required_providers {
    postgresql = { source = "hashicorp/postgresql" }
  }
}

provider "postgresql" {
  alias            = "billing"
  host             = "127.0.0.1"
  port             = var.billing_tunnel_port
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

provider "postgresql" {
  alias            = "helpdesk"
  host             = "127.0.0.1"
  port             = var.helpdesk_tunnel_port
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "postgresql_role" "agent" {
  provider = postgresql.helpdesk
  name     = "helpdesk_agent"
  login    = true
}

resource "postgresql_role" "reader" {
  provider = postgresql.billing
  name     = "billing_reader"
}

resource "postgresql_role" "monitoring" {
  provider = postgresql.billing
  name     = "monitoring"
  login    = true
  roles    = ["pg_monitor"]
}

resource "postgresql_extension" "statements" {
  provider = postgresql.billing
  name     = "pg_stat_statements"
  database = "postgres"
}
