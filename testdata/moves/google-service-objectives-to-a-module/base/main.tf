provider "google" {
  project = "acme-shop"
}

resource "google_monitoring_custom_service" "checkout" {
  service_id   = "checkout"
  display_name = "Checkout"
}

resource "google_monitoring_custom_service" "search" {
  service_id   = "search"
  display_name = "Search"
}

resource "google_monitoring_slo" "checkout" {
  service             = google_monitoring_custom_service.checkout.service_id
  display_name        = "Latency"
  goal                = 0.99
  rolling_period_days = 28
  request_based_sli {
    distribution_cut {
      distribution_filter = "metric.type=\"custom.googleapis.com/checkout/latency\" resource.type=\"k8s_container\""
      range {
        max = 400
      }
    }
  }
}

resource "google_monitoring_slo" "search" {
  service             = google_monitoring_custom_service.search.service_id
  display_name        = "Latency"
  goal                = 0.95
  rolling_period_days = 28
  request_based_sli {
    distribution_cut {
      distribution_filter = "metric.type=\"custom.googleapis.com/search/latency\" resource.type=\"k8s_container\""
      range {
        max = 400
      }
    }
  }
}
