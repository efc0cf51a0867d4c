provider "google" {
  project = "acme-prod"
  region  = "europe-west1"
}
