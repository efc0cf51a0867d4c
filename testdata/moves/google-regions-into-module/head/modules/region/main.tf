variable "region" {}

variable "cidr" {}

variable "network" {}

resource "google_compute_subnetwork" "this" {
  name                     = "nodes"
  region                   = var.region
  ip_cidr_range            = var.cidr
  network                  = var.network.id
  private_ip_google_access = true
}

resource "google_compute_router" "this" {
  name    = "egress"
  region  = var.region
  network = var.network.name
}

resource "google_compute_address" "this" {
  name   = "egress"
  region = var.region
}

resource "google_compute_router_nat" "this" {
  name                               = "nat"
  region                             = var.region
  router                             = google_compute_router.this.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.this.id]
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}
