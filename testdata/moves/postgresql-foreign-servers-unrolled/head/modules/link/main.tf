variable "name" {}

variable "wrapper" {}

resource "postgresql_server" "this" {
  server_name = var.name
  fdw_name    = var.wrapper
  options = {
    host       = "${var.name}.db.example.com"
    dbname     = var.name
    fetch_size = "5000"
  }
}

resource "postgresql_user_mapping" "reader" {
  server_name = postgresql_server.this.server_name
  user_name   = "reporter"
  options = {
    user = "fdw_reader"
  }
}

resource "postgresql_schema" "imported" {
  name     = "ext_${var.name}"
  database = "reporting"
}
