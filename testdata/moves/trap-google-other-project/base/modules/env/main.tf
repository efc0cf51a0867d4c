variable "project" {}

resource "google_project_service" "run" {
  project = var.project
  service = "run.googleapis.com"
}

resource "google_service_account" "app" {
  project      = var.project
  account_id   = "storefront"
  display_name = "Storefront"
}

resource "google_project_iam_member" "logs" {
  project = var.project
  role    = "roles/logging.logWriter"
  member  = google_service_account.app.member
}

resource "google_pubsub_topic" "orders" {
  project = var.project
  name    = "orders"
}

resource "google_pubsub_subscription" "orders" {
  project              = var.project
  name                 = "orders-worker"
  topic                = google_pubsub_topic.orders.id
  ack_deadline_seconds = 20
}

resource "google_secret_manager_secret" "session" {
  project   = var.project
  secret_id = "session-key"
  replication {
    auto {}
  }
}

resource "google_service_account_key" "app" {
  service_account_id = google_service_account.app.name
}

resource "random_id" "salt" {
  byte_length = 8
}

resource "google_secret_manager_secret_version" "session" {
  secret      = google_secret_manager_secret.session.id
  secret_data = random_id.salt.hex
}
