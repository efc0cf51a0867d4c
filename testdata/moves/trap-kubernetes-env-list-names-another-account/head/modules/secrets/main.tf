variable "length" {}

resource "random_password" "sync" {
  length  = var.length
  special = false
}

resource "random_password" "web" {
  length  = var.length
  special = false
}

output "sync" {
  value = random_password.sync.result
}

output "web" {
  value = random_password.web.result
}
