locals {
  hosts = ["vault", "consul"]
}

resource "tls_private_key" "ca" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 876000
  allowed_uses          = ["cert_signing"]

  subject {
    common_name = "Example internal CA"
  }
}

resource "tls_private_key" "leaf" {
  count     = length(local.hosts)
  algorithm = "ED25519"
}

resource "tls_cert_request" "leaf" {
  count           = length(local.hosts)
  private_key_pem = tls_private_key.leaf[count.index].private_key_pem
  dns_names       = ["${local.hosts[count.index]}.example.com"]
}

resource "tls_locally_signed_cert" "leaf" {
  count                 = length(local.hosts)
  cert_request_pem      = tls_cert_request.leaf[count.index].cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 438000
  allowed_uses          = ["server_auth"]
}
