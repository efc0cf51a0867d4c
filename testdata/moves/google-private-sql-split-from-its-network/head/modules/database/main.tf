variable "name" {}

variable "network_id" {}

variable "tier" {}

resource "random_id" "suffix" {
  byte_length = 4
}

resource "google_sql_database_instance" "this" {
  name             = "${var.name}-${random_id.suffix.hex}"
  region           = "europe-west1"
  database_version = "POSTGRES_15"
  settings {
    tier = var.tier
    ip_configuration {
      ipv4_enabled    = false
      private_network = var.network_id
    }
  }
}

resource "google_sql_database" "app" {
  name     = var.name
  instance = google_sql_database_instance.this.name
}

resource "random_password" "app" {
  length  = 32
  special = false
}

resource "google_sql_user" "app" {
  name     = "app"
  instance = google_sql_database_instance.this.name
  password = random_password.app.result
}
