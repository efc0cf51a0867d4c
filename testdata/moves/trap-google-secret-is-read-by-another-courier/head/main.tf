provider "google" {
  project = "acme-shop"
}

resource "google_secret_manager_secret" "callback" {
  secret_id = "tracking-callback"
  replication {
    auto {}
  }
}

resource "random_password" "redvan" {
  length  = 40
  special = false
}

resource "google_secret_manager_secret_version" "callback" {
  secret      = google_secret_manager_secret.callback.id
  secret_data = random_password.redvan.result
}

resource "google_secret_manager_secret_iam_member" "redvan" {
  secret_id = google_secret_manager_secret.callback.id
  role      = "roles/secretmanager.secretAccessor"
  member    = "serviceAccount:events@redvan-api.iam.gserviceaccount.com"
}
