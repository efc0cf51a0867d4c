variable "lockers" {}

resource "random_password" "code" {
  count   = var.lockers
  length  = 12
  special = false
}

output "codes" {
  value = random_password.code[*].result
}
