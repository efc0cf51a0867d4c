variable "project" {}

variable "cluster" {}

variable "pools" {}

variable "roles" {
  default = ["roles/logging.logWriter", "roles/monitoring.metricWriter"]
}

resource "google_service_account" "default" {
  account_id   = "gke-${var.cluster}-nodes"
  display_name = "GKE nodes"
}

resource "google_project_iam_member" "default" {
  count   = length(var.roles)
  project = var.project
  role    = var.roles[count.index]
  member  = "serviceAccount:${google_service_account.default.email}"
}

resource "google_container_node_pool" "pool" {
  count       = length(var.pools)
  name_prefix = "${var.pools[count.index].name}-"
  cluster     = var.cluster
  location    = "europe-west1"
  autoscaling {
    min_node_count = 1
    max_node_count = var.pools[count.index].max
  }
  node_config {
    machine_type    = var.pools[count.index].machine
    spot            = var.pools[count.index].spot
    service_account = google_service_account.default.email
  }
}
