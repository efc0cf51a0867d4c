provider "google" {
  project = "acme-web-prod"
  region  = "europe-west1"
}

module "site" {
  source = "./modules/site"
  name   = "docs"
  domain = "docs.example.com"
}
