provider "google" {
  project = "acme-web-prod"
  region  = "europe-west1"
}

resource "google_monitoring_notification_channel" "community" {
  display_name = "community on-call"
  type         = "email"
  labels = {
    email_address = "community@example.com"
  }
}

resource "google_monitoring_notification_channel" "integrations" {
  display_name = "integrations on-call"
  type         = "email"
  labels = {
    email_address = "integrations@example.com"
  }
}

resource "google_logging_metric" "denied" {
  name   = "permission-denied"
  filter = "protoPayload.status.code=7"
}

resource "google_monitoring_uptime_check_config" "forum" {
  display_name = "HTTPS uptime"
  timeout      = "10s"
  http_check {
    path    = "/latest"
    port    = 443
    use_ssl = true
  }
  monitored_resource {
    type = "uptime_url"
    labels = {
      project_id = "acme-web-prod"
      host       = "forum.example.com"
    }
  }
}

resource "google_monitoring_alert_policy" "forum_errors" {
  display_name          = "High 5xx rate"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.community.id]
  conditions {
    display_name = "5xx responses"
    condition_threshold {
      filter          = "metric.type=\"run.googleapis.com/request_count\" AND resource.type=\"cloud_run_revision\" AND resource.labels.service_name=\"forum\" AND metric.labels.response_code_class=\"5xx\""
      comparison      = "COMPARISON_GT"
      threshold_value = 20
      duration        = "300s"
    }
  }
}
