provider "postgresql" {
  sslmode          = "disable"
  expected_version = "16.0.0"
}

provider "kubernetes" {}

resource "random_password" "etl" {
  length  = 32
  special = false
}

resource "postgresql_role" "etl" {
  name     = "etl"
  login    = true
  password = random_password.etl.result
}

resource "kubernetes_secret_v1" "etl_db" {
  metadata {
    name      = "etl-db"
    namespace = "jobs"
  }
  data = {
    DATABASE_URL = "postgres://etl:${random_password.etl.result}@db.example.com/app?sslmode=require"
  }
}

resource "random_password" "purge" {
  length  = 32
  special = false
}

resource "postgresql_role" "purge" {
  name     = "purge"
  login    = true
  password = random_password.purge.result
}

resource "kubernetes_secret_v1" "purge_db" {
  metadata {
    name      = "purge-db"
    namespace = "jobs"
  }
  data = {
    DATABASE_URL = "postgres://purge:${random_password.purge.result}@db.example.com/app?sslmode=require"
  }
}
