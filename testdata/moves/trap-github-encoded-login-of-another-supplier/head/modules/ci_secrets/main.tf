variable "length" {}

resource "random_password" "upload" {
  length  = var.length
  special = false
}

resource "random_password" "cache_key" {
  length  = var.length
  special = false
}

output "upload" {
  value     = random_password.upload.result
  sensitive = true
}

output "cache_key" {
  value     = random_password.cache_key.result
  sensitive = true
}
