resource "tls_private_key" "deploy" {
  count       = 2
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "local_file" "authorized_keys" {
  filename = "out/authorized_keys"
  content  = "restrict ${trimspace(tls_private_key.deploy[1].public_key_openssh)} deploy\n"
}

resource "random_bytes" "salt" {
  for_each = toset(["blue", "green"])
  length   = 16
}
