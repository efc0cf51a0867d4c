locals {
  hosts = ["oslo", "bergen", "tromso"]
}

resource "tls_private_key" "ca" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = "etcd-ca"
  }
}

resource "tls_private_key" "peer" {
  count       = 3
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "peer" {
  count           = 3
  private_key_pem = tls_private_key.peer[count.index].private_key_pem
  dns_names       = ["${local.hosts[count.index]}.etcd.internal"]
  subject {
    common_name = "etcd-peer"
  }
}

resource "tls_locally_signed_cert" "peer" {
  count                 = 3
  cert_request_pem      = tls_cert_request.peer[count.index].cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 8760
  allowed_uses          = ["server_auth", "client_auth"]
}
