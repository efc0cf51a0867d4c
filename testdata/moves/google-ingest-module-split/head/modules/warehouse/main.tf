variable "dataset" {}

variable "writer" {}

variable "tables" {}

resource "google_bigquery_dataset" "this" {
  dataset_id = var.dataset
  location   = "EU"
}

resource "google_bigquery_table" "this" {
  for_each   = var.tables
  dataset_id = google_bigquery_dataset.this.dataset_id
  table_id   = each.key
  schema = jsonencode([for c in each.value : {
    name = c
    type = "STRING"
  }])
}

resource "google_bigquery_dataset_iam_member" "writer" {
  dataset_id = google_bigquery_dataset.this.dataset_id
  role       = "roles/bigquery.dataEditor"
  member     = var.writer
}
