variable "estate" {}

resource "vault_mount" "this" {
  path        = "ssh-${var.estate}"
  type        = "ssh"
  description = "SSH client signer"
}

resource "vault_ssh_secret_backend_ca" "this" {
  backend              = vault_mount.this.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "operator" {
  name                    = "operator"
  backend                 = vault_mount.this.path
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
}
