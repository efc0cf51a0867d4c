provider "google" {
  project = "acme-network-prod"
}

resource "google_compute_network" "shared" {
  name                    = "shared"
  auto_create_subnetworks = false
}

module "egress" {
  source   = "./modules/egress"
  for_each = toset(["asia-east1", "europe-west1", "us-east1"])
  region   = each.key
  network  = google_compute_network.shared.name
}
