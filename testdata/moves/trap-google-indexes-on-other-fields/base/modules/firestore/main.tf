variable "name" {}

variable "indexes" {}

resource "google_firestore_database" "this" {
  name        = var.name
  location_id = "eur3"
  type        = "FIRESTORE_NATIVE"
}

resource "google_firestore_index" "this" {
  count      = length(var.indexes)
  database   = google_firestore_database.this.name
  collection = "orders"
  fields {
    field_path = var.indexes[count.index]
    order      = "ASCENDING"
  }
  fields {
    field_path = "placedAt"
    order      = "DESCENDING"
  }
}

resource "google_firestore_backup_schedule" "this" {
  database  = google_firestore_database.this.name
  retention = "604800s"
  daily_recurrence {}
}
