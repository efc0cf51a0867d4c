provider "google" {
  project = "acme-booking-prod"
  region  = "europe-west1"
}

variable "instance" {
  default = "booking-pg16"
}

resource "random_password" "rw" {
  length  = 32
  special = false
}

resource "random_password" "ro" {
  length  = 32
  special = false
}

resource "google_sql_user" "rw" {
  name     = "booking_app"
  instance = var.instance
  password = random_password.rw.result
}

resource "google_sql_user" "ro" {
  name     = "analyst"
  instance = var.instance
  password = random_password.ro.result
}

resource "google_secret_manager_secret" "rw" {
  secret_id = "db-booking-app"
  replication {
    auto {}
  }
}

resource "google_secret_manager_secret" "ro" {
  secret_id = "db-analyst"
  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "rw" {
  secret      = google_secret_manager_secret.rw.id
  secret_data = random_password.rw.result
}

resource "google_secret_manager_secret_version" "ro" {
  secret      = google_secret_manager_secret.ro.id
  secret_data = random_password.ro.result
}
