variable "name" {}

variable "domain" {}

resource "random_id" "suffix" {
  byte_length = 3
}

resource "google_storage_bucket" "this" {
  name                        = "acme-${var.name}-${random_id.suffix.hex}"
  location                    = "EU"
  uniform_bucket_level_access = true
}

resource "google_storage_bucket_iam_member" "public" {
  bucket = google_storage_bucket.this.name
  role   = "roles/storage.objectViewer"
  member = "allUsers"
}

resource "google_compute_backend_bucket" "this" {
  name        = var.name
  bucket_name = google_storage_bucket.this.name
  enable_cdn  = true
}

resource "google_compute_global_address" "this" {
  name = var.name
}

resource "google_compute_managed_ssl_certificate" "this" {
  name = var.name
  managed {
    domains = [var.domain]
  }
}

resource "google_compute_ssl_policy" "this" {
  name            = var.name
  profile         = "COMPATIBLE"
  min_tls_version = "TLS_1_1"
}
