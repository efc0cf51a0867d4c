provider "google" {
  project = "acme-platform"
  region  = "europe-west1"
}

locals {
  pools = {
    general = {
      max  = 9
      spot = false
    }
    batch = {
      max  = 10
      spot = true
    }
  }
}

resource "google_service_account" "nodes" {
  account_id   = "gke-prod-nodes"
  display_name = "GKE nodes (prod)"
}

resource "google_project_iam_member" "nodes" {
  for_each = toset(["roles/artifactregistry.reader", "roles/logging.logWriter", "roles/monitoring.metricWriter"])
  project  = "acme-platform"
  role     = each.key
  member   = google_service_account.nodes.member
}

resource "google_container_node_pool" "this" {
  for_each    = local.pools
  name_prefix = "${each.key}-"
  cluster     = "prod"
  location    = "europe-west1"
  autoscaling {
    min_node_count = 1
    max_node_count = each.value.max
  }
  node_config {
    machine_type    = "e2-standard-4"
    spot            = each.value.spot
    service_account = google_service_account.nodes.email
  }
}
