variable "project" {}

resource "google_logging_project_bucket_config" "this" {
  project        = var.project
  location       = "eu"
  bucket_id      = "audit"
  retention_days = 365
}

resource "google_logging_project_sink" "this" {
  name        = "to-audit"
  destination = "logging.googleapis.com/projects/${var.project}/locations/eu/buckets/${google_logging_project_bucket_config.this.bucket_id}"
  filter      = "log_id(\"cloudaudit.googleapis.com/activity\")"
}
