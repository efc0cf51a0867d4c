provider "google" {
  project = "acme-shop"
}

resource "google_monitoring_metric_descriptor" "orders" {
  type         = "custom.googleapis.com/checkout/orders"
  display_name = "Open orders"
  description  = "Orders awaiting payment"
  metric_kind  = "GAUGE"
  value_type   = "INT64"
}

resource "google_monitoring_metric_descriptor" "basket" {
  type         = "custom.googleapis.com/checkout/basket_value"
  display_name = "Basket value"
  description  = "Mean basket value in cents"
  metric_kind  = "GAUGE"
  value_type   = "INT64"
}

resource "google_monitoring_metric_descriptor" "depth" {
  type         = "custom.googleapis.com/mail/depth"
  display_name = "Queue depth"
  description  = "Jobs waiting"
  metric_kind  = "GAUGE"
  value_type   = "INT64"
}
