variable "length" {}

resource "random_password" "root_disk" {
  length  = var.length
  special = false
}

resource "random_password" "disk" {
  length  = var.length
  special = false
}

resource "tls_private_key" "ssh" {
  algorithm = "ED25519"
}

output "ssh_key" {
  value = tls_private_key.ssh.private_key_openssh
}

output "root_passphrase" {
  value = random_password.root_disk.result
}

output "disk_passphrase" {
  value = random_password.disk.result
}
