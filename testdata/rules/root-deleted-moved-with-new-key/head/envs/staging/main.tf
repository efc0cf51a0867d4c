terraform {
  backend "gcs" {
    bucket = "acme-state"
    prefix = "envs/staging"
  }
}

resource "terraform_data" "release" {
  input = "2026.1"
}
