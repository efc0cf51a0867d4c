provider "google" {
  project = "acme-network-prod"
}

resource "google_compute_network" "shared" {
  name                    = "shared"
  auto_create_subnetworks = false
}

locals {
  regions = ["us-east1", "europe-west1"]
}

resource "google_compute_router" "egress" {
  count   = length(local.regions)
  name    = "egress"
  region  = local.regions[count.index]
  network = google_compute_network.shared.id
}

resource "google_compute_address" "egress" {
  count  = length(local.regions)
  name   = "egress-ip"
  region = local.regions[count.index]
}

resource "google_compute_router_nat" "egress" {
  count                              = length(local.regions)
  name                               = "egress"
  region                             = local.regions[count.index]
  router                             = google_compute_router.egress[count.index].name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.egress[count.index].self_link]
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}
