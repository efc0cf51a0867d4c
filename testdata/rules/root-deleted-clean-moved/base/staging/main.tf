terraform {
  backend "gcs" {
    bucket = "acme-state"
    prefix = "staging"
  }
}

resource "terraform_data" "release" {
  input = "2026.1"
}
