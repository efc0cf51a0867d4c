variable "host" {}

variable "purpose" {}

variable "uses" {}

resource "tls_private_key" "this" {
  algorithm = "RSA"
  rsa_bits  = 2048
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  validity_period_hours = 43800
  early_renewal_hours   = 720
  allowed_uses          = var.uses
  subject {
    common_name         = var.host
    organizational_unit = var.purpose
  }
}

output "files" {
  value = {
    "${var.purpose}.key" = tls_private_key.this.private_key_pem
    "${var.purpose}.crt" = tls_self_signed_cert.this.cert_pem
  }
  sensitive = true
}
