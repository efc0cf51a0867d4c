provider "postgresql" {
  expected_version = "16.0.0"
}

resource "postgresql_schema" "audit_trail" {
  name     = "audit"
  database = "ledger"
}

resource "postgresql_function" "purge_by_table" {
  name     = "purge"
  database = "ledger"
  schema   = postgresql_schema.audit_trail.name
  language = "sql"
  returns  = "void"
  arg {
    name = "source"
    type = "text"
  }
  body = "DELETE FROM audit.events WHERE table_name = lower(source)"
}

resource "postgresql_function" "purge_subject" {
  name     = "purge"
  database = "ledger"
  schema   = postgresql_schema.audit_trail.name
  language = "sql"
  returns  = "void"
  arg {
    name = "subject"
    type = "uuid"
  }
  body = "DELETE FROM audit.events WHERE actor_id = subject"
}

resource "postgresql_publication" "ledger_cdc" {
  name     = "cdc"
  database = "ledger"
  tables   = ["public.entries"]
}
