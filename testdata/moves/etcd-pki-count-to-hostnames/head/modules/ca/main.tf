variable "name" {}

resource "tls_private_key" "root" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "root" {
  private_key_pem       = tls_private_key.root.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = var.name
  }
}

output "key" {
  value     = tls_private_key.root.private_key_pem
  sensitive = true
}

output "cert" {
  value = tls_self_signed_cert.root.cert_pem
}
