provider "google" {
  project = "acme-shop-prod"
  region  = "europe-west1"
}

locals {
  project = "acme-shop-prod"
  support = "group:support@example.com"
}

module "access" {
  source  = "./modules/access"
  project = local.project
  support = local.support
}
