provider "vault" {}

resource "vault_identity_mfa_totp" "employees" {
  issuer = "Acme Vault"
  period = 30
  digits = 6
}

resource "vault_identity_mfa_totp" "external" {
  issuer = "Acme Vault"
  period = 30
  digits = 6
}

resource "vault_identity_mfa_login_enforcement" "employees" {
  name              = "staff"
  mfa_method_ids    = [vault_identity_mfa_totp.employees.method_id]
  auth_method_types = ["ldap"]
}

resource "vault_identity_mfa_login_enforcement" "external" {
  name              = "contractors"
  mfa_method_ids    = [vault_identity_mfa_totp.external.method_id]
  auth_method_types = ["userpass"]
}
