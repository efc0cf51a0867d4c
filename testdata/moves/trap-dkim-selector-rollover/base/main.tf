resource "tls_private_key" "active" {
  algorithm = "ED25519"
}

resource "tls_private_key" "standby" {
  algorithm = "ED25519"
}

resource "local_file" "active_record" {
  filename = "dns/curie._domainkey.txt"
  content  = tls_private_key.active.public_key_pem
}

resource "local_file" "standby_record" {
  filename = "dns/darwin._domainkey.txt"
  content  = tls_private_key.standby.public_key_pem
}

resource "local_sensitive_file" "signer" {
  filename = "opendkim/signing.pem"
  content  = tls_private_key.active.private_key_pem
}

output "standby_public_key" {
  value = tls_private_key.standby.public_key_pem
}
