locals {
  hosts = toset(["bastion", "runner"])
}

resource "tls_private_key" "ssh_host" {
  for_each  = local.hosts
  algorithm = "ED25519"
}

resource "random_password" "rescue" {
  for_each = local.hosts
  length   = 20
}

module "bastion" {
  source        = "./modules/vm"
  name          = "bastion"
  host_key      = tls_private_key.ssh_host["bastion"].private_key_openssh
  password_hash = random_password.rescue["bastion"].bcrypt_hash
}

module "runner" {
  source        = "./modules/vm"
  name          = "runner"
  host_key      = tls_private_key.ssh_host["runner"].private_key_openssh
  password_hash = random_password.rescue["runner"].bcrypt_hash
}

resource "local_file" "known_hosts" {
  filename = "out/known_hosts"
  content  = join("", [for h, k in tls_private_key.ssh_host : "${h} ${k.public_key_openssh}"])
}
