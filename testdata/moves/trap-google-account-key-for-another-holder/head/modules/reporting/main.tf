variable "account" {}

resource "google_service_account" "this" {
  account_id   = var.account
  display_name = "Reporting reader"
}

resource "google_storage_bucket" "reports" {
  name     = "acme-finance-reports"
  location = "EU"
}

resource "google_service_account_key" "this" {
  service_account_id = google_service_account.this.name
}

output "key" {
  value     = google_service_account_key.this.private_key
  sensitive = true
}
