provider "google" {
  project = "acme-shop-prod"
  region  = "europe-west1"
}

locals {
  project = "acme-shop-prod"
  support = "group:support@example.com"
}

resource "google_service_account" "build" {
  account_id   = "cloud-build"
  display_name = "Builds"
}

resource "google_project_iam_member" "build_logs" {
  project = local.project
  role    = "roles/logging.logWriter"
  member  = google_service_account.build.member
}

resource "google_project_iam_member" "build_npm" {
  project = local.project
  role    = "roles/secretmanager.secretAccessor"
  member  = google_service_account.build.member
  condition {
    title      = "npm"
    expression = "resource.name.startsWith('projects/731058264913/secrets/npm-')"
  }
}

resource "google_project_iam_member" "support_storage" {
  project = local.project
  role    = "roles/storage.objectViewer"
  member  = local.support
}

resource "google_project_iam_member" "support_sql" {
  project = local.project
  role    = "roles/cloudsql.client"
  member  = local.support
  condition {
    title      = "replica"
    expression = "resource.name.endsWith('/shop-replica')"
  }
}
