variable "length" {}

resource "random_password" "bind" {
  length  = var.length
  special = false
}

resource "random_password" "cache" {
  length  = var.length
  special = false
}

output "bind" {
  value = random_password.bind.result
}

output "cache" {
  value = random_password.cache.result
}
