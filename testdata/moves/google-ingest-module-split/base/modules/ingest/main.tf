variable "name" {}

resource "google_service_account" "loader" {
  account_id   = "${var.name}-loader"
  display_name = "Loader"
}

resource "google_pubsub_topic" "events" {
  name = var.name
}

resource "google_pubsub_topic" "dead_letter" {
  name = "${var.name}-dlq"
}

resource "google_pubsub_subscription" "loader" {
  name                 = "${var.name}-loader"
  topic                = google_pubsub_topic.events.id
  ack_deadline_seconds = 20
  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.dead_letter.id
    max_delivery_attempts = 5
  }
}

resource "google_pubsub_subscription_iam_member" "loader" {
  subscription = google_pubsub_subscription.loader.name
  role         = "roles/pubsub.subscriber"
  member       = "serviceAccount:${google_service_account.loader.email}"
}

resource "google_bigquery_dataset" "raw" {
  dataset_id = "${var.name}_raw"
  location   = "EU"
}

resource "google_bigquery_table" "events" {
  dataset_id = google_bigquery_dataset.raw.dataset_id
  table_id   = "page_views"
  schema = jsonencode([{
    name = "url"
    type = "STRING"
  }])
}

resource "google_bigquery_dataset_iam_member" "loader" {
  dataset_id = google_bigquery_dataset.raw.dataset_id
  role       = "roles/bigquery.dataEditor"
  member     = "serviceAccount:${google_service_account.loader.email}"
}
