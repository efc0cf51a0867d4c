variable "project" {}

variable "routes" {}

variable "drop" {}

resource "google_logging_project_bucket_config" "route" {
  for_each       = var.routes
  project        = var.project
  location       = "eu"
  bucket_id      = each.key
  retention_days = each.value.days
}

resource "google_logging_project_sink" "route" {
  for_each    = var.routes
  name        = "to-${each.key}"
  destination = "logging.googleapis.com/${google_logging_project_bucket_config.route[each.key].id}"
  filter      = each.value.filter
}

resource "google_logging_project_exclusion" "drop" {
  for_each = var.drop
  name     = each.key
  filter   = each.value
}
