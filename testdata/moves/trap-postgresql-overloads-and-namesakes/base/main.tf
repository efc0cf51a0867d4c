provider "postgresql" {
  expected_version = "16.0.0"
}

resource "postgresql_schema" "audit" {
  name     = "audit"
  database = "ledger"
}

resource "postgresql_function" "purge_table" {
  name     = "purge"
  database = "ledger"
  schema   = postgresql_schema.audit.name
  language = "sql"
  returns  = "void"
  arg {
    name = "source"
    type = "text"
  }
  body = "DELETE FROM audit.events WHERE table_name = source"
}

resource "postgresql_function" "purge_older" {
  name     = "purge"
  database = "ledger"
  schema   = postgresql_schema.audit.name
  language = "sql"
  returns  = "void"
  arg {
    name = "days"
    type = "integer"
  }
  body = "DELETE FROM audit.events WHERE at < now() - make_interval(days => days)"
}

resource "postgresql_publication" "shop_cdc" {
  name     = "cdc"
  database = "legacy_shop"
  tables   = ["public.orders"]
}
