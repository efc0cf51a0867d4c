locals {
  partners = ["gls", "ups"]
}

resource "tls_private_key" "partner" {
  for_each    = toset(local.partners)
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "partner" {
  for_each              = tls_private_key.partner
  private_key_pem       = each.value.private_key_pem
  validity_period_hours = 8760
  allowed_uses          = ["client_auth"]
  subject {
    common_name  = "carrier-gateway"
    organization = each.key
  }
}

resource "random_uuid" "partner" {
  for_each = toset(local.partners)
}

resource "local_file" "bundle" {
  filename = "nginx/clients.pem"
  content  = join("", [for c in tls_self_signed_cert.partner : c.cert_pem])
}

resource "local_file" "clients" {
  filename = "nginx/clients.json"
  content  = jsonencode([for p in local.partners : { name = p, id = random_uuid.partner[p].result }])
}
