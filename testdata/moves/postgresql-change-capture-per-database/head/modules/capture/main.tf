variable "database" {}

variable "tables" {}

resource "random_password" "login" {
  length  = 32
  special = false
}

resource "postgresql_role" "reader" {
  name             = "cdc_${var.database}"
  login            = true
  replication      = true
  connection_limit = 5
  password         = random_password.login.result
}

resource "postgresql_publication" "this" {
  name     = "debezium"
  database = var.database
  tables   = formatlist("public.%s", var.tables)
}

resource "postgresql_replication_slot" "this" {
  name     = "debezium_${var.database}"
  database = var.database
  plugin   = "pgoutput"
}
