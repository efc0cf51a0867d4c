variable "fleet" {}

variable "path" {}

resource "vault_mount" "this" {
  path        = var.path
  type        = "ssh"
  description = "Signs logins to the ${var.fleet} fleet"
}

resource "vault_ssh_secret_backend_ca" "this" {
  backend              = vault_mount.this.path
  generate_signing_key = true
}

resource "vault_ssh_secret_backend_role" "login" {
  backend                 = vault_mount.this.path
  name                    = "engineer"
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"
  ttl                     = "3600"
}
