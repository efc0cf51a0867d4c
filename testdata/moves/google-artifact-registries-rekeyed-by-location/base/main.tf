provider "google" {
  project = "acme-artifacts"
}

locals {
  nodes = "serviceAccount:gke-nodes@acme-runtime.iam.gserviceaccount.com"
}

module "registry" {
  source = "./modules/registry"
  for_each = {
    eu = "europe-west4"
    us = "us-central1"
  }
  location = each.value
  reader   = local.nodes
}
