variable "digits" {}

resource "random_password" "guest" {
  length  = var.digits
  special = false
  upper   = false
  lower   = false
}

resource "random_password" "bin_store" {
  length  = var.digits
  special = false
  upper   = false
  lower   = false
}

output "guest" {
  value     = random_password.guest.result
  sensitive = true
}

output "bin_store" {
  value     = random_password.bin_store.result
  sensitive = true
}
