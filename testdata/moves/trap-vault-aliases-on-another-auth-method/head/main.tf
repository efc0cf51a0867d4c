provider "vault" {}

resource "vault_auth_backend" "ldap" {
  type = "ldap"
  path = "ldap"
}

resource "vault_auth_backend" "userpass" {
  type = "userpass"
  path = "userpass"
}

resource "vault_auth_backend" "cert" {
  type = "cert"
  path = "cert"
}

module "identity" {
  source        = "./modules/identity"
  ldap_accessor = vault_auth_backend.ldap.accessor
  cert_accessor = vault_auth_backend.cert.accessor
}
