variable "quantity" {}

resource "random_password" "token" {
  count   = var.quantity
  length  = 40
  special = false
}

output "values" {
  value = random_password.token[*].result
}
