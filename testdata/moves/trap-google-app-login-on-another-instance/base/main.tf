provider "google" {
  project = "acme-intranet"
}

resource "random_password" "app" {
  length  = 32
  special = false
}

resource "random_password" "reporting" {
  length  = 32
  special = false
}

resource "google_sql_database" "wiki" {
  name     = "wiki"
  instance = "wiki-pg"
}

resource "google_sql_user" "app" {
  name     = "app"
  instance = "wiki-pg"
  password = random_password.app.result
}

resource "google_sql_user" "reporting" {
  name     = "reporting"
  instance = "warehouse-pg"
  password = random_password.reporting.result
}
