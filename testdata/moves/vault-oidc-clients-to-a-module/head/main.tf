provider "vault" {}

locals {
  engineers = "6e1b9d42-83c7-4a05-b2f8-0c5d7e39a164"
}

resource "vault_identity_oidc_key" "signing" {
  name               = "sso"
  algorithm          = "RS256"
  allowed_client_ids = ["*"]
  rotation_period    = 43200
}

resource "vault_identity_oidc_scope" "claims" {
  for_each = {
    profile = {
      tenant = "acme"
    }
  }
  name     = each.key
  template = jsonencode(each.value)
}

module "sso_client" {
  source = "./modules/sso_client"
  for_each = {
    grafana = ["https://grafana.example.com/login/generic_oauth"]
    argocd  = ["https://argocd.example.com/auth/callback", "http://localhost:8085/auth/callback"]
  }
  name      = each.key
  redirects = each.value
  key       = vault_identity_oidc_key.signing.id
  groups    = [local.engineers]
}
