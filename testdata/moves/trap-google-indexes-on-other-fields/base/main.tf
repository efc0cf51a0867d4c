provider "google" {
  project = "acme-shop-prod"
  region  = "europe-west1"
}

module "firestore" {
  source  = "./modules/firestore"
  name    = "orders"
  indexes = ["customerId", "courierId", "status"]
}
