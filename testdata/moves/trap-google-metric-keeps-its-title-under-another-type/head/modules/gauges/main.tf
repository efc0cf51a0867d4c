variable "gauges" {}

resource "google_monitoring_metric_descriptor" "this" {
  for_each     = var.gauges
  type         = "custom.googleapis.com/${each.value.service}/${each.key}"
  display_name = each.value.title
  description  = each.value.text
  metric_kind  = "GAUGE"
  value_type   = "INT64"
}
