variable "host" {}

variable "authority" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "this" {
  private_key_pem = tls_private_key.this.private_key_pem
  dns_names       = [var.host]
  subject {
    common_name = var.host
  }
}

resource "tls_locally_signed_cert" "this" {
  cert_request_pem      = tls_cert_request.this.cert_request_pem
  ca_private_key_pem    = var.authority.key
  ca_cert_pem           = var.authority.cert
  validity_period_hours = 8760
  allowed_uses          = ["server_auth", "digital_signature"]
}

resource "local_sensitive_file" "key" {
  filename = "out/server.key"
  content  = tls_private_key.this.private_key_pem_pkcs8
}
