variable "length" {}

resource "random_password" "this" {
  length  = var.length
  special = false
}

output "value" {
  value = random_password.this.result
}
