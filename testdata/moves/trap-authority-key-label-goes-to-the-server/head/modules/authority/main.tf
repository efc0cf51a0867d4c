variable "name" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing", "crl_signing"]
  subject {
    common_name = var.name
  }
}

resource "local_file" "certificate" {
  filename = "out/ca.crt"
  content  = tls_self_signed_cert.this.cert_pem
}

resource "local_sensitive_file" "key" {
  filename = "out/ca.key"
  content  = tls_private_key.this.private_key_pem_pkcs8
}

output "signer" {
  value = {
    key  = tls_private_key.this.private_key_pem
    cert = tls_self_signed_cert.this.cert_pem
  }
}
