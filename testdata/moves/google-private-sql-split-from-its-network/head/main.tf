provider "google" {
  project = "acme-bookings"
  region  = "europe-west1"
}

module "network" {
  source = "./modules/network"
  name   = "bookings"
}

module "database" {
  source     = "./modules/database"
  name       = "bookings"
  network_id = module.network.id
  tier       = "db-custom-4-15360"
}
