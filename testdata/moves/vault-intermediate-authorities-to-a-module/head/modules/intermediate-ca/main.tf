variable "name" {}

variable "max_ttl" {}

variable "root_mount" {
  default = "pki-root"
}

locals {
  common_name = "Acme ${title(var.name)} CA"
}

resource "vault_mount" "this" {
  path                  = "pki-${var.name}"
  type                  = "pki"
  description           = local.common_name
  max_lease_ttl_seconds = 157680000
}

resource "vault_pki_secret_backend_intermediate_cert_request" "this" {
  backend     = vault_mount.this.path
  type        = "internal"
  common_name = local.common_name
}

resource "vault_pki_secret_backend_root_sign_intermediate" "this" {
  backend     = var.root_mount
  csr         = vault_pki_secret_backend_intermediate_cert_request.this.csr
  common_name = local.common_name
  ttl         = "43800h"
}

resource "vault_pki_secret_backend_intermediate_set_signed" "this" {
  backend     = vault_mount.this.path
  certificate = vault_pki_secret_backend_root_sign_intermediate.this.certificate
}

resource "vault_pki_secret_backend_config_urls" "this" {
  backend                 = vault_mount.this.path
  issuing_certificates    = ["https://vault.example.com/v1/${vault_mount.this.path}/ca"]
  crl_distribution_points = ["https://vault.example.com/v1/${vault_mount.this.path}/crl"]
}

resource "vault_pki_secret_backend_role" "leaf" {
  backend          = vault_mount.this.path
  name             = "leaf"
  allowed_domains  = ["${var.name}.example.com"]
  allow_subdomains = true
  max_ttl          = var.max_ttl
}
