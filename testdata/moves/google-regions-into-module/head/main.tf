resource "google_compute_network" "core" {
  name                    = "core"
  auto_create_subnetworks = false
}

resource "google_compute_firewall" "iap" {
  name          = "allow-iap"
  network       = "core"
  source_ranges = ["35.235.240.0/20"]
  allow {
    protocol = "tcp"
    ports    = ["22", "3389"]
  }
}

module "region" {
  source = "./modules/region"
  for_each = {
    europe-west1 = 1
    us-east1     = 2
    asia-east1   = 3
  }
  region  = each.key
  cidr    = "10.${each.value}.0.0/20"
  network = google_compute_network.core
}
