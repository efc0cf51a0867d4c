variable "name" {
  type = string
}

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 876000
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = var.name
  }
}

output "issuer" {
  sensitive = true
  value     = { key = tls_private_key.this.private_key_pem, cert = tls_self_signed_cert.this.cert_pem }
}
