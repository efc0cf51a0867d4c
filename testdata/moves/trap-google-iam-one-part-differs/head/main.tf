resource "google_project_iam_member" "dba" {
  project = "acme-prod"
  role    = "roles/cloudsql.admin"
  member  = "user:noor@example.com"
}

resource "google_project_iam_member" "support" {
  project = "acme-prod"
  role    = "roles/logging.admin"
  member  = "group:support@example.com"
}

resource "google_project_iam_member" "billing" {
  project = "acme-prod"
  role    = "roles/billing.projectManager"
  member  = "group:billing@example.com"
}

resource "google_project_iam_member" "oncall" {
  project = "acme-prod"
  role    = "roles/compute.osAdminLogin"
  member  = "group:oncall@example.com"
  condition {
    title      = "until-june"
    expression = "request.time < timestamp('2027-06-01T00:00:00Z')"
  }
}

resource "google_project_iam_member" "qa" {
  project = "acme-prod"
  role    = "roles/run.invoker"
  member  = "group:qa@example.com"
}

resource "google_storage_bucket_iam_member" "partners" {
  bucket = "acme-exports-v2"
  role   = "roles/storage.objectCreator"
  member = "group:partners@example.com"
}

resource "google_project_iam_binding" "clusters" {
  project = "acme-prod"
  role    = "roles/container.admin"
  members = ["group:infra@example.com"]
}

resource "google_project_iam_binding" "pipelines" {
  project = "acme-prod"
  role    = "roles/dataflow.admin"
  members = ["group:data@example.com", "group:bi@example.com"]
}

resource "google_kms_crypto_key_iam_member" "restore" {
  crypto_key_id = "projects/acme-prod/locations/europe/keyRings/archives/cryptoKeys/data"
  role          = "roles/cloudkms.cryptoKeyDecrypter"
  member        = "group:restore@example.com"
}

resource "google_folder_iam_member" "finance" {
  folder = "folders/271828182845"
  role   = "roles/resourcemanager.folderViewer"
  member = "group:finance@example.com"
}
