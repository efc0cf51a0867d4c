variable "name" {}

variable "image" {}

variable "channel" {}

resource "google_service_account" "this" {
  account_id   = "run-${var.name}"
  display_name = "Cloud Run runtime"
}

resource "random_password" "session_key" {
  length  = 48
  special = false
}

resource "google_cloud_run_v2_service" "this" {
  name                = var.name
  location            = "europe-west1"
  deletion_protection = false
  template {
    service_account = google_service_account.this.email
    containers {
      image = var.image
      env {
        name  = "SESSION_KEY"
        value = random_password.session_key.result
      }
    }
  }
}

resource "google_cloud_run_v2_service_iam_member" "public" {
  name     = google_cloud_run_v2_service.this.name
  location = "europe-west1"
  role     = "roles/run.invoker"
  member   = "allUsers"
}

resource "google_monitoring_alert_policy" "errors" {
  display_name          = "Cloud Run 5xx rate"
  combiner              = "OR"
  notification_channels = [var.channel]
  conditions {
    display_name = "5xx responses"
    condition_threshold {
      filter          = "resource.type=\"cloud_run_revision\" AND resource.labels.service_name=\"${var.name}\" AND metric.type=\"run.googleapis.com/request_count\" AND metric.labels.response_code_class=\"5xx\""
      comparison      = "COMPARISON_GT"
      threshold_value = 5
      duration        = "300s"
    }
  }
}
