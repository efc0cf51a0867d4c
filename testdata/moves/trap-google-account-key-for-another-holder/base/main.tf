provider "google" {
  project = "acme-reporting"
}

provider "github" {
  owner = "acme"
}

provider "kubernetes" {}

resource "google_service_account" "reporting" {
  account_id   = "reporting-reader"
  display_name = "Reporting reader"
}

resource "google_storage_bucket" "reports" {
  name     = "acme-finance-reports"
  location = "EU"
}

resource "google_service_account_key" "reporting" {
  service_account_id = google_service_account.reporting.name
}

resource "github_actions_secret" "export" {
  repository      = "nightly-export"
  secret_name     = "GCP_CREDENTIALS"
  plaintext_value = google_service_account_key.reporting.private_key
}
