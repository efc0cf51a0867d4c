variable "host" {}

variable "filename" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  validity_period_hours = 43800
  early_renewal_hours   = 720
  allowed_uses          = ["server_auth"]
  dns_names             = [var.host]
  subject {
    common_name = var.host
  }
}

resource "local_sensitive_file" "bundle" {
  filename = var.filename
  content  = join("", [tls_self_signed_cert.this.cert_pem, tls_private_key.this.private_key_pem])
}
