locals {
  clients = toset(["jenkins", "portainer"])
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
    common_name = "build01 Docker CA"
  }
}

resource "tls_private_key" "client" {
  for_each    = local.clients
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "client" {
  for_each        = local.clients
  private_key_pem = tls_private_key.client[each.key].private_key_pem
  subject {
    common_name = each.key
  }
}

resource "tls_locally_signed_cert" "client" {
  for_each              = local.clients
  cert_request_pem      = tls_cert_request.client[each.key].cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 43800
  early_renewal_hours   = 720
  allowed_uses          = ["client_auth"]
}

resource "local_sensitive_file" "client_bundle" {
  for_each = local.clients
  filename = "out/${each.key}.pem"
  content  = "${tls_locally_signed_cert.client[each.key].cert_pem}${tls_private_key.client[each.key].private_key_pem}"
}

output "ca_pem" {
  value = tls_self_signed_cert.ca.cert_pem
}
