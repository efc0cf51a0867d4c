variable "location" {}

variable "reader" {}

resource "google_artifact_registry_repository" "images" {
  location      = var.location
  repository_id = "images"
  format        = "DOCKER"
  description   = "Container images"
}

resource "google_artifact_registry_repository" "python" {
  location      = var.location
  repository_id = "wheels"
  format        = "PYTHON"
  description   = "Internal packages"
}

resource "google_artifact_registry_repository_iam_member" "nodes" {
  project    = "acme-artifacts"
  location   = var.location
  repository = google_artifact_registry_repository.images.repository_id
  role       = "roles/artifactregistry.reader"
  member     = var.reader
}
