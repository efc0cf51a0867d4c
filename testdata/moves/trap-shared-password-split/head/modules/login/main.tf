variable "length" {}

resource "random_password" "db" {
  length  = var.length
  special = false
}

output "password" {
  value     = random_password.db.result
  sensitive = true
}
