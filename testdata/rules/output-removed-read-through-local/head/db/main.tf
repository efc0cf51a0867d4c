terraform {
  backend "gcs" {
    bucket = "acme-state"
    prefix = "db"
  }
}

resource "terraform_data" "release" {
  input = "2026.1"
}

output "address" {
  value = terraform_data.release.output
}
