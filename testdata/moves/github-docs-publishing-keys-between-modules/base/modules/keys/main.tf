variable "number" {}

resource "tls_private_key" "publish" {
  count     = var.number
  algorithm = "ED25519"
}

output "public" {
  value = tls_private_key.publish[*].public_key_openssh
}

output "private" {
  value     = tls_private_key.publish[*].private_key_openssh
  sensitive = true
}
