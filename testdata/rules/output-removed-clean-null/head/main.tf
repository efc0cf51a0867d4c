resource "terraform_data" "release" {
  input = "2026.1"
}

output "release" {
  value = null
}
