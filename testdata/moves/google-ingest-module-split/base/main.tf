provider "google" {
  project = "acme-data-prod"
  region  = "europe-west1"
}

module "ingest" {
  source = "./modules/ingest"
  name   = "clickstream"
}
