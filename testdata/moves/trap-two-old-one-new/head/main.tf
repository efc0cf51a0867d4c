resource "tls_private_key" "deployer" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "local_file" "authorized_keys" {
  filename = "out/authorized_keys"
  content  = "restrict ${trimspace(tls_private_key.deployer.public_key_openssh)} deploy\n"
}

resource "random_bytes" "cookie_salt" {
  length = 16
}
