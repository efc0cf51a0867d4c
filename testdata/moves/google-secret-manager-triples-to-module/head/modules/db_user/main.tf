variable "name" {}

variable "instance" {}

resource "random_password" "this" {
  length  = 32
  special = false
}

resource "google_sql_user" "this" {
  name            = var.name
  instance        = var.instance
  password        = random_password.this.result
  deletion_policy = "ABANDON"
}

resource "google_secret_manager_secret" "this" {
  secret_id = "db-${replace(var.name, "_", "-")}"
  labels = {
    kind = "database"
  }
  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "this" {
  secret      = google_secret_manager_secret.this.id
  secret_data = random_password.this.result
}
