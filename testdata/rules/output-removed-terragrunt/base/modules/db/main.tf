resource "terraform_data" "release" {
  input = "2026.1"
}

output "endpoint" {
  value = terraform_data.release.output
}
