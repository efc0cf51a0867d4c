variable "prefix" {}

variable "bucket" {}

variable "deadline" {
  default = 120
}

resource "google_pubsub_topic" "this" {
  name = "upload-${var.prefix}"
}

resource "google_pubsub_subscription" "this" {
  name                 = "worker-${var.prefix}"
  topic                = google_pubsub_topic.this.id
  ack_deadline_seconds = var.deadline
}

resource "google_storage_notification" "finalize" {
  bucket             = var.bucket
  payload_format     = "JSON_API_V1"
  event_types        = ["OBJECT_FINALIZE"]
  object_name_prefix = "${var.prefix}/"
  topic              = google_pubsub_topic.this.id
}
