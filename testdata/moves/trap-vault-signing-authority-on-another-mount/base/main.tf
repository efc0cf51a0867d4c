provider "vault" {}

resource "vault_mount" "servers" {
  path        = "ssh-servers"
  type        = "ssh"
  description = "SSH client signer"
}

resource "vault_ssh_secret_backend_ca" "servers" {
  backend              = vault_mount.servers.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "servers" {
  name                    = "operator"
  backend                 = vault_mount.servers.path
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
}

resource "vault_mount" "lab" {
  path        = "ssh-lab"
  type        = "ssh"
  description = "SSH client signer"
}

resource "vault_ssh_secret_backend_ca" "lab" {
  backend              = vault_mount.lab.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "lab" {
  name                    = "operator"
  backend                 = vault_mount.lab.path
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
}
