variable "name" {}

variable "goal" {}

resource "google_monitoring_custom_service" "this" {
  service_id   = var.name
  display_name = title(var.name)
}

resource "google_monitoring_slo" "latency" {
  service             = google_monitoring_custom_service.this.service_id
  display_name        = "Latency under 400 ms"
  goal                = var.goal
  rolling_period_days = 28
  request_based_sli {
    distribution_cut {
      distribution_filter = "metric.type=\"custom.googleapis.com/${var.name}/latency\" resource.type=\"k8s_container\""
      range {
        max = 400
      }
    }
  }
}
