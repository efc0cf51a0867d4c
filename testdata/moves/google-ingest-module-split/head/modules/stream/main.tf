variable "name" {}

variable "subscriber" {}

resource "google_pubsub_topic" "main" {
  name = var.name
}

resource "google_pubsub_topic" "dlq" {
  name                       = "${var.name}-dlq"
  message_retention_duration = "604800s"
}

resource "google_pubsub_subscription" "pull" {
  name                 = "${var.name}-loader"
  topic                = google_pubsub_topic.main.id
  ack_deadline_seconds = 60
  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.dlq.id
    max_delivery_attempts = 5
  }
}

resource "google_pubsub_subscription_iam_member" "subscriber" {
  subscription = google_pubsub_subscription.pull.name
  role         = "roles/pubsub.subscriber"
  member       = var.subscriber
}
