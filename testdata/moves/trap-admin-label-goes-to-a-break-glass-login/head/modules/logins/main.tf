variable "length" {}

resource "random_password" "admin" {
  length  = var.length
  special = false
}

resource "random_password" "owner" {
  length  = var.length
  special = false
}

resource "random_password" "viewer" {
  length  = var.length
  special = false
}

output "admin" {
  value = random_password.admin.result
}

output "owner" {
  value = random_password.owner.result
}

output "viewer" {
  value = random_password.viewer.result
}
