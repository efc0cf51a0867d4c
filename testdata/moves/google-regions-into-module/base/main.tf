resource "google_compute_network" "vpc" {
  name                    = "core"
  auto_create_subnetworks = false
}

resource "google_compute_firewall" "fw1" {
  name          = "allow-iap"
  network       = google_compute_network.vpc.self_link
  source_ranges = ["35.235.240.0/20"]
  allow {
    protocol = "tcp"
    ports    = ["22"]
  }
}

resource "google_compute_subnetwork" "eu" {
  name          = "nodes"
  region        = "europe-west1"
  ip_cidr_range = "10.1.0.0/20"
  network       = google_compute_network.vpc.self_link
}

resource "google_compute_router" "eu" {
  name    = "egress"
  region  = "europe-west1"
  network = google_compute_network.vpc.self_link
}

resource "google_compute_address" "eu" {
  name   = "egress"
  region = "europe-west1"
}

resource "google_compute_router_nat" "eu" {
  name                               = "nat"
  region                             = "europe-west1"
  router                             = google_compute_router.eu.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.eu.self_link]
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}

resource "google_compute_subnetwork" "us" {
  name          = "nodes"
  region        = "us-east1"
  ip_cidr_range = "10.2.0.0/20"
  network       = google_compute_network.vpc.self_link
}

resource "google_compute_router" "us" {
  name    = "egress"
  region  = "us-east1"
  network = google_compute_network.vpc.self_link
}

resource "google_compute_address" "us" {
  name   = "egress"
  region = "us-east1"
}

resource "google_compute_router_nat" "us" {
  name                               = "nat"
  region                             = "us-east1"
  router                             = google_compute_router.us.name
  nat_ip_allocate_option             = "MANUAL_ONLY"
  nat_ips                            = [google_compute_address.us.self_link]
  source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
}
