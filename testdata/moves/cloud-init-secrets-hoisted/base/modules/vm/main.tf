variable "name" {}

resource "tls_private_key" "host" {
  algorithm = "ED25519"
}

resource "random_password" "console" {
  length = 20
}

resource "local_sensitive_file" "user_data" {
  filename = "out/${var.name}.yaml"
  content  = "#cloud-config\n${yamlencode({ hostname = var.name, password = random_password.console.bcrypt_hash, ssh_keys = { ed25519_private = tls_private_key.host.private_key_openssh } })}"
}
