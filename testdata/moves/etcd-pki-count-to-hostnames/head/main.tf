locals {
  hosts = ["oslo", "bergen", "tromso"]
}

module "authority" {
  source = "./modules/ca"
  name   = "etcd-ca"
}

resource "tls_private_key" "member" {
  for_each    = toset(local.hosts)
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "member" {
  for_each        = tls_private_key.member
  private_key_pem = each.value.private_key_pem
  dns_names       = ["${each.key}.etcd.internal"]
  subject {
    common_name = "etcd-peer"
  }
}

resource "tls_locally_signed_cert" "member" {
  for_each              = tls_cert_request.member
  cert_request_pem      = each.value.cert_request_pem
  ca_private_key_pem    = module.authority.key
  ca_cert_pem           = module.authority.cert
  validity_period_hours = 8760
  early_renewal_hours   = 720
  allowed_uses          = ["server_auth", "client_auth"]
}
