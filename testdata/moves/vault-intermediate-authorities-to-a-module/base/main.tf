provider "vault" {}

resource "vault_mount" "pki_svc" {
  path                  = "pki-services"
  type                  = "pki"
  max_lease_ttl_seconds = 157680000
}

resource "vault_pki_secret_backend_intermediate_cert_request" "svc" {
  backend     = vault_mount.pki_svc.path
  type        = "internal"
  common_name = "Acme Services CA"
}

resource "vault_pki_secret_backend_root_sign_intermediate" "svc" {
  backend     = "pki-root"
  csr         = vault_pki_secret_backend_intermediate_cert_request.svc.csr
  common_name = "Acme Services CA"
  ttl         = "43800h"
}

resource "vault_pki_secret_backend_intermediate_set_signed" "svc" {
  backend     = vault_mount.pki_svc.path
  certificate = vault_pki_secret_backend_root_sign_intermediate.svc.certificate
}

resource "vault_pki_secret_backend_config_urls" "svc" {
  backend              = vault_mount.pki_svc.path
  issuing_certificates = ["https://vault.example.com/v1/pki-services/ca"]
}

resource "vault_pki_secret_backend_role" "svc_leaf" {
  backend          = vault_mount.pki_svc.path
  name             = "leaf"
  allowed_domains  = ["services.example.com"]
  allow_subdomains = true
  max_ttl          = 259200
}

resource "vault_mount" "pki_dev" {
  path                  = "pki-devices"
  type                  = "pki"
  max_lease_ttl_seconds = 157680000
}

resource "vault_pki_secret_backend_intermediate_cert_request" "dev" {
  backend     = vault_mount.pki_dev.path
  type        = "internal"
  common_name = "Acme Devices CA"
}

resource "vault_pki_secret_backend_root_sign_intermediate" "dev" {
  backend     = "pki-root"
  csr         = vault_pki_secret_backend_intermediate_cert_request.dev.csr
  common_name = "Acme Devices CA"
  ttl         = "43800h"
}

resource "vault_pki_secret_backend_intermediate_set_signed" "dev" {
  backend     = vault_mount.pki_dev.path
  certificate = vault_pki_secret_backend_root_sign_intermediate.dev.certificate
}

resource "vault_pki_secret_backend_config_urls" "dev" {
  backend              = vault_mount.pki_dev.path
  issuing_certificates = ["https://vault.example.com/v1/pki-devices/ca"]
}

resource "vault_pki_secret_backend_role" "dev_leaf" {
  backend          = vault_mount.pki_dev.path
  name             = "leaf"
  allowed_domains  = ["devices.example.com"]
  allow_subdomains = true
  max_ttl          = 259200
}
