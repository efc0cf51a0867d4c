locals {
  active  = "darwin"
  standby = "euler"
}

resource "tls_private_key" "selector" {
  for_each  = toset([local.active, local.standby])
  algorithm = "ED25519"
}

resource "local_file" "record" {
  for_each = tls_private_key.selector
  filename = "dns/${each.key}._domainkey.txt"
  content  = each.value.public_key_pem
}

resource "local_sensitive_file" "signer" {
  filename = "opendkim/signing.pem"
  content  = tls_private_key.selector[local.active].private_key_pem
}

output "standby_public_key" {
  value = tls_private_key.selector[local.standby].public_key_pem
}
