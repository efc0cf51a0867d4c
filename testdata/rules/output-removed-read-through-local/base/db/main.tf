terraform {
  backend "gcs" {
    bucket = "acme-state"
    prefix = "db"
  }
}

resource "terraform_data" "release" {
  input = "2026.1"
}

output "endpoint" {
  value = terraform_data.release.output
}
