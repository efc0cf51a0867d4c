provider "google" {
  project = "acme-web-prod"
  region  = "europe-west1"
}

resource "random_id" "docs_bucket" {
  byte_length = 3
}

resource "google_storage_bucket" "docs" {
  name                        = format("acme-docs-%s", random_id.docs_bucket.hex)
  location                    = "EU"
  uniform_bucket_level_access = true
  versioning {
    enabled = true
  }
}

resource "google_storage_bucket_iam_member" "docs_readers" {
  bucket = google_storage_bucket.docs.name
  role   = "roles/storage.objectViewer"
  member = "allUsers"
}

resource "google_compute_backend_bucket" "docs_cdn" {
  name        = "docs"
  bucket_name = google_storage_bucket.docs.name
  enable_cdn  = true
}

resource "google_compute_global_address" "frontend" {
  name = "docs"
}

resource "google_compute_managed_ssl_certificate" "docs" {
  name = "docs"
  managed {
    domains = ["docs.example.com"]
  }
}

resource "google_compute_ssl_policy" "modern" {
  name            = "docs"
  profile         = "MODERN"
  min_tls_version = "TLS_1_2"
}
