variable "host" {
  type = string
}

variable "issuer" {
  type = object({ key = string, cert = string })
}

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "this" {
  private_key_pem = tls_private_key.this.private_key_pem
  dns_names       = [var.host]
}

resource "tls_locally_signed_cert" "this" {
  cert_request_pem      = tls_cert_request.this.cert_request_pem
  ca_private_key_pem    = var.issuer.key
  ca_cert_pem           = var.issuer.cert
  validity_period_hours = 438000
  allowed_uses          = ["server_auth"]
}
