provider "vault" {}

resource "vault_mount" "ssh" {
  path = "ssh"
  type = "ssh"
}

resource "vault_ssh_secret_backend_ca" "ssh" {
  backend              = vault_mount.ssh.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "engineer" {
  backend                 = vault_mount.ssh.path
  name                    = "engineer"
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
  ttl                     = "28800"
}

resource "vault_mount" "ssh_lab" {
  path = "ssh-lab"
  type = "ssh"
}

resource "vault_ssh_secret_backend_ca" "ssh_lab" {
  backend              = vault_mount.ssh_lab.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "lab_engineer" {
  backend                 = vault_mount.ssh_lab.path
  name                    = "engineer"
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
  ttl                     = "28800"
}
