provider "google" {
  project = "acme-data"
}

resource "google_bigquery_dataset_access" "view" {
  count      = 2
  dataset_id = "people"
  view {
    project_id = "acme-data"
    dataset_id = "reports"
    table_id   = ["headcount", "salaries"][count.index]
  }
}

resource "google_bigquery_dataset_access" "readers" {
  dataset_id     = "people"
  role           = "READER"
  group_by_email = "hr@example.com"
}
