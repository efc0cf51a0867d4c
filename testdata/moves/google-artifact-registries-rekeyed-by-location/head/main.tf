provider "google" {
  project = "acme-artifacts"
}

locals {
  nodes = "serviceAccount:gke-nodes@acme-runtime.iam.gserviceaccount.com"
}

locals {
  formats = {
    images = "DOCKER"
    wheels = "PYTHON"
  }
  repositories = {
    for p in setproduct(["europe-west4", "us-central1"], keys(local.formats)) : join("/", p) => {
      location = p[0]
      id       = p[1]
    }
  }
}

resource "google_artifact_registry_repository" "this" {
  for_each      = local.repositories
  location      = each.value.location
  repository_id = each.value.id
  format        = local.formats[each.value.id]
  description   = "${title(each.value.id)} served from ${each.value.location}"
  labels = {
    team = "platform"
  }
}

resource "google_artifact_registry_repository_iam_member" "pull" {
  for_each = {
    for k, r in local.repositories : k => r if r.id == "images"
  }
  project    = "acme-artifacts"
  location   = each.value.location
  repository = google_artifact_registry_repository.this[each.key].name
  role       = "roles/artifactregistry.reader"
  member     = local.nodes
}
