provider "google" {
  project = "acme-web-prod"
  region  = "europe-west1"
}

resource "google_monitoring_notification_channel" "team" {
  for_each     = toset(["community", "integrations"])
  display_name = "${each.key} on-call"
  type         = "email"
  labels = {
    email_address = "${each.key}@example.com"
  }
}

resource "google_logging_metric" "permission_denied" {
  name   = "permission-denied"
  filter = "protoPayload.status.code=7"
}

resource "google_monitoring_uptime_check_config" "partner_api" {
  display_name = "HTTPS uptime"
  timeout      = "10s"
  http_check {
    path    = "/v1/ping"
    port    = 443
    use_ssl = true
  }
  monitored_resource {
    type = "uptime_url"
    labels = {
      project_id = "acme-web-prod"
      host       = "partners.example.com"
    }
  }
}

resource "google_monitoring_alert_policy" "partner_api_errors" {
  display_name          = "High 5xx rate"
  combiner              = "OR"
  notification_channels = [google_monitoring_notification_channel.team["integrations"].id]
  conditions {
    display_name = "5xx responses"
    condition_threshold {
      filter          = "metric.type=\"run.googleapis.com/request_count\" AND resource.type=\"cloud_run_revision\" AND resource.labels.service_name=\"partner-api\" AND metric.labels.response_code_class=\"5xx\""
      comparison      = "COMPARISON_GT"
      threshold_value = 5
      duration        = "300s"
    }
  }
}
