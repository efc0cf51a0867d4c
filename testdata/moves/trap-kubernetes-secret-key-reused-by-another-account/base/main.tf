provider "kubernetes" {}

provider "postgresql" {
  sslmode          = "disable"
  superuser        = false
  expected_version = "16.0"
}

resource "random_password" "database" {
  length  = 32
  special = false
}

resource "random_password" "callback" {
  length  = 32
  special = false
}

resource "postgresql_role" "reader" {
  name     = "legacy_reader"
  login    = true
  password = random_password.database.result
  roles    = ["pg_read_all_data"]
}

resource "kubernetes_config_map_v1" "importer" {
  metadata {
    name      = "importer"
    namespace = "stock"
  }
  data = {
    PGUSER     = postgresql_role.reader.name
    PGDATABASE = "stock"
  }
}

resource "kubernetes_secret_v1" "importer" {
  metadata {
    name      = "importer"
    namespace = "stock"
  }
  data = {
    PGPASSWORD     = random_password.database.result
    CALLBACK_TOKEN = random_password.callback.result
  }
}
