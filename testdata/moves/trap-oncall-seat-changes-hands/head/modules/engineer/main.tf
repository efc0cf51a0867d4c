resource "tls_private_key" "ssh" {
  algorithm = "ED25519"
}

resource "random_password" "console" {
  length = 16
}

output "public_key" {
  value = tls_private_key.ssh.public_key_openssh
}

output "password" {
  value     = random_password.console.result
  sensitive = true
}
