variable "algorithm" {}

resource "tls_private_key" "this" {
  algorithm = var.algorithm
}

output "private" {
  value = tls_private_key.this.private_key_pem
}

output "public" {
  value = tls_private_key.this.public_key_pem
}
