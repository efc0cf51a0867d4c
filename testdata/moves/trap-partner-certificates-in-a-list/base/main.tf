locals {
  partners = ["dhl", "ups"]
}

resource "tls_private_key" "client" {
  count       = 2
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "client" {
  count                 = 2
  private_key_pem       = tls_private_key.client[count.index].private_key_pem
  validity_period_hours = 8760
  allowed_uses          = ["client_auth"]
  subject {
    common_name  = "carrier-gateway"
    organization = local.partners[count.index]
  }
}

resource "random_uuid" "client_id" {
  count = 2
}

resource "local_file" "bundle" {
  filename = "nginx/clients.pem"
  content  = join("", tls_self_signed_cert.client[*].cert_pem)
}

resource "local_file" "clients" {
  filename = "nginx/clients.json"
  content  = jsonencode([for i, p in local.partners : { name = p, id = random_uuid.client_id[i].result }])
}
