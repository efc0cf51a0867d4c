provider "google" {
  project = "acme-bookings"
  region  = "europe-west1"
}

module "backend" {
  source = "./modules/backend"
  name   = "bookings"
}
