variable "audience" {}

variable "method" {}

resource "vault_identity_mfa_totp" "this" {
  issuer = "Acme Vault"
  period = 30
  digits = 6
}

resource "vault_identity_mfa_login_enforcement" "this" {
  name              = var.audience
  mfa_method_ids    = [vault_identity_mfa_totp.this.method_id]
  auth_method_types = [var.method]
}
