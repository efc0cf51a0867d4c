provider "google" {
  project = "acme-platform"
  region  = "europe-west1"
}

module "gke" {
  source  = "./modules/gke-nodes"
  project = "acme-platform"
  cluster = "prod"
  pools = [{
    name    = "general"
    machine = "e2-standard-4"
    max     = 6
    spot    = false
    }, {
    name    = "batch"
    machine = "e2-standard-4"
    max     = 10
    spot    = true
  }]
}
