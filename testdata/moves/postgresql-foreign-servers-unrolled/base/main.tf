provider "postgresql" {
  expected_version = "16.0.0"
  database         = "reporting"
}

locals {
  sources = ["crm", "billing"]
}

resource "postgresql_extension" "fdw" {
  name     = "postgres_fdw"
  database = "reporting"
}

resource "postgresql_server" "source" {
  count       = length(local.sources)
  server_name = local.sources[count.index]
  fdw_name    = postgresql_extension.fdw.name
  options = {
    host   = "${local.sources[count.index]}.db.example.com"
    dbname = local.sources[count.index]
  }
}

resource "postgresql_user_mapping" "source" {
  count       = length(local.sources)
  server_name = postgresql_server.source[count.index].server_name
  user_name   = "reporter"
  options = {
    user = "fdw_reader"
  }
}

resource "postgresql_schema" "source" {
  count    = length(local.sources)
  name     = "ext_${local.sources[count.index]}"
  database = "reporting"
}
