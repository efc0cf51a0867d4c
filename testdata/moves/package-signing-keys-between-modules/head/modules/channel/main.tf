variable "name" {}

variable "organization" {
  default = "Acme"
}

resource "tls_private_key" "signing" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "signing" {
  private_key_pem       = tls_private_key.signing.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["code_signing"]
  subject {
    common_name  = format("%s packages", var.name)
    organization = var.organization
  }
}

resource "local_file" "certificate" {
  filename        = "out/${var.name}.crt"
  content         = tls_self_signed_cert.signing.cert_pem
  file_permission = "0444"
}
