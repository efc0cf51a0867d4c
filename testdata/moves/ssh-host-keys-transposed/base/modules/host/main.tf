variable "name" {}

resource "tls_private_key" "ed25519" {
  algorithm = "ED25519"
}

resource "tls_private_key" "ecdsa" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "local_sensitive_file" "ed25519" {
  filename = "out/${var.name}/ssh_host_ed25519_key"
  content  = tls_private_key.ed25519.private_key_openssh
}

resource "local_sensitive_file" "ecdsa" {
  filename = "out/${var.name}/ssh_host_ecdsa_key"
  content  = tls_private_key.ecdsa.private_key_openssh
}
