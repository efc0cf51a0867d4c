variable "region" {}

variable "network" {}

resource "google_compute_router" "this" {
  name    = "egress"
  region  = var.region
  network = var.network
}

resource "google_compute_address" "this" {
  name   = "egress-ip"
  region = var.region
}

resource "google_compute_router_nat" "this" {
  name                               = "egress"
  region                             = var.region
  router                             = google_compute_router.this.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.this.self_link]
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
  log_config {
    enable = true
    filter = "ERRORS_ONLY"
  }
}
