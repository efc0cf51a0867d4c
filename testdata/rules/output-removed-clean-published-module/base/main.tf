variable "name" {
  type    = string
  default = "site"
}

resource "terraform_data" "release" {
  input = "2026.1"
}

output "release" {
  value = terraform_data.release.output
}
