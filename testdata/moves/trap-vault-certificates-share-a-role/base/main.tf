resource "vault_mount" "pki_int" {
  path = "pki-int"
  type = "pki"
}

resource "vault_pki_secret_backend_role" "servers" {
  backend          = vault_mount.pki_int.path
  name             = "servers"
  allowed_domains  = ["corp.example.com"]
  allow_subdomains = true
}

resource "vault_pki_secret_backend_role" "directory" {
  backend            = vault_mount.pki_int.path
  name               = "directory"
  allowed_domains    = ["ldap.corp.example.com"]
  allow_bare_domains = true
}

resource "vault_pki_secret_backend_cert" "ldap" {
  backend     = vault_mount.pki_int.path
  name        = vault_pki_secret_backend_role.directory.name
  common_name = "ldap.corp.example.com"
  ttl         = "2160h"
}

resource "vault_pki_secret_backend_cert" "graylog" {
  backend     = vault_mount.pki_int.path
  name        = vault_pki_secret_backend_role.servers.name
  common_name = "graylog.corp.example.com"
  ttl         = "2160h"
}

resource "vault_kv_secret_v2" "ldap_tls" {
  mount = "secret"
  name  = "ldap/tls"
  data_json = jsonencode({
    crt = vault_pki_secret_backend_cert.ldap.certificate
    key = vault_pki_secret_backend_cert.ldap.private_key
  })
}

resource "vault_kv_secret_v2" "graylog_tls" {
  mount = "secret"
  name  = "graylog/tls"
  data_json = jsonencode({
    crt = vault_pki_secret_backend_cert.graylog.certificate
    key = vault_pki_secret_backend_cert.graylog.private_key
  })
}
