variable "length" {}

resource "random_password" "admin" {
  length  = var.length
  special = false
}

resource "random_password" "backup" {
  length  = 40
  special = false
}

output "admin" {
  value = random_password.admin.result
}

output "backup" {
  value = random_password.backup.result
}
