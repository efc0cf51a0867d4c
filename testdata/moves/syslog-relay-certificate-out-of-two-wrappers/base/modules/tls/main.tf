variable "host" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["server_auth"]
  subject {
    common_name = var.host
  }
}

resource "local_file" "this" {
  filename = "out/relay.crt"
  content  = tls_self_signed_cert.this.cert_pem
}
