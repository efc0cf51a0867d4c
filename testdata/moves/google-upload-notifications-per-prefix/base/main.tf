provider "google" {
  project = "acme-docs"
}

locals {
  prefixes = ["scans", "invoices", "photos"]
}

resource "google_pubsub_topic" "upload" {
  count = length(local.prefixes)
  name  = "upload-${local.prefixes[count.index]}"
}

resource "google_pubsub_subscription" "worker" {
  count                = length(local.prefixes)
  name                 = "worker-${local.prefixes[count.index]}"
  topic                = google_pubsub_topic.upload[count.index].id
  ack_deadline_seconds = 60
}

resource "google_storage_notification" "upload" {
  count              = length(local.prefixes)
  bucket             = "acme-docs-uploads"
  payload_format     = "JSON_API_V1"
  event_types        = ["OBJECT_FINALIZE"]
  object_name_prefix = "${local.prefixes[count.index]}/"
  topic              = google_pubsub_topic.upload[count.index].id
}
