variable "lines" {}

resource "random_password" "line" {
  count   = var.lines
  length  = 20
  special = false
}

resource "random_password" "admin_pin" {
  length  = 8
  special = false
  upper   = false
  lower   = false
}

output "secrets" {
  value     = random_password.line[*].result
  sensitive = true
}

output "admin_pin" {
  value     = random_password.admin_pin.result
  sensitive = true
}
