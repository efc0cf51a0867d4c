resource "google_project_iam_member" "g1" {
  project = "acme-prod"
  role    = "roles/cloudsql.admin"
  member  = "user:kim@example.com"
}

resource "google_project_iam_member" "g2" {
  project = "acme-prod"
  role    = "roles/logging.viewer"
  member  = "group:support@example.com"
}

resource "google_project_iam_member" "g3" {
  project = "acme-prod"
  role    = "roles/billing.projectManager"
  member  = "user:billing@example.com"
}

resource "google_project_iam_member" "g4" {
  project = "acme-prod"
  role    = "roles/compute.osAdminLogin"
  member  = "group:oncall@example.com"
}

resource "google_project_iam_member" "g5" {
  project = "acme-prod"
  role    = "roles/run.invoker"
  member  = "group:qa@example.com"
}

resource "google_storage_bucket_iam_member" "g6" {
  bucket = "acme-exports"
  role   = "roles/storage.objectCreator"
  member = "group:partners@example.com"
}

resource "google_project_iam_binding" "g7" {
  project = "acme-prod"
  role    = "roles/container.admin"
  members = ["group:sre@example.com", "group:platform@example.com"]
}

resource "google_project_iam_binding" "g8" {
  project = "acme-prod"
  role    = "roles/bigquery.admin"
  members = ["group:data@example.com", "group:bi@example.com"]
}

resource "google_kms_crypto_key_iam_member" "g9" {
  crypto_key_id = "projects/acme-prod/locations/europe/keyRings/backups/cryptoKeys/data"
  role          = "roles/cloudkms.cryptoKeyDecrypter"
  member        = "group:restore@example.com"
}

resource "google_folder_iam_member" "g10" {
  folder = "folders/481516234200"
  role   = "roles/resourcemanager.folderViewer"
  member = "group:finance@example.com"
}
