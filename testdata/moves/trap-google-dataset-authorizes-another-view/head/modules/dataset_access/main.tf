variable "views" {}

resource "google_bigquery_dataset_access" "view" {
  count      = length(var.views)
  dataset_id = "people"
  view {
    project_id = "acme-data"
    dataset_id = "reports"
    table_id   = var.views[count.index]
  }
}

resource "google_bigquery_dataset_access" "readers" {
  dataset_id     = "people"
  role           = "READER"
  group_by_email = "hr@example.com"
}
