resource "vault_mount" "issuing_ca" {
  path = "pki-int"
  type = "pki"
}

resource "vault_pki_secret_backend_role" "internal_servers" {
  backend          = vault_mount.issuing_ca.path
  name             = "servers"
  allowed_domains  = ["corp.example.com"]
  allow_subdomains = true
}

resource "vault_pki_secret_backend_role" "directory" {
  backend            = vault_mount.issuing_ca.path
  name               = "directory"
  allowed_domains    = ["ldap.corp.example.com"]
  allow_bare_domains = true
}

resource "vault_pki_secret_backend_cert" "directory" {
  backend     = vault_mount.issuing_ca.path
  name        = vault_pki_secret_backend_role.directory.name
  common_name = "ldap.corp.example.com"
  ttl         = "2160h"
}

resource "vault_pki_secret_backend_cert" "keycloak" {
  backend     = vault_mount.issuing_ca.path
  name        = vault_pki_secret_backend_role.internal_servers.name
  common_name = "sso.corp.example.com"
  ttl         = "2160h"
}

resource "vault_kv_secret_v2" "directory_tls" {
  mount = "secret"
  name  = "ldap/tls"
  data_json = jsonencode({
    crt = vault_pki_secret_backend_cert.directory.certificate
    key = vault_pki_secret_backend_cert.directory.private_key
  })
}

resource "vault_kv_secret_v2" "keycloak_tls" {
  mount = "secret"
  name  = "keycloak/tls"
  data_json = jsonencode({
    crt = vault_pki_secret_backend_cert.keycloak.certificate
    key = vault_pki_secret_backend_cert.keycloak.private_key
  })
}
