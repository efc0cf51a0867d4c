provider "vault" {}

locals {
  engineers = "6e1b9d42-83c7-4a05-b2f8-0c5d7e39a164"
}

resource "vault_identity_oidc_key" "main" {
  name               = "sso"
  algorithm          = "RS256"
  allowed_client_ids = ["*"]
}

resource "vault_identity_oidc_scope" "profile" {
  name     = "profile"
  template = "{\"tenant\": \"acme\"}"
}

resource "vault_identity_oidc_assignment" "dashboards" {
  name      = "grafana-users"
  group_ids = [local.engineers]
}

resource "vault_identity_oidc_assignment" "deployments" {
  name      = "argocd-users"
  group_ids = [local.engineers]
}

resource "vault_identity_oidc_client" "dashboards" {
  name          = "grafana"
  key           = vault_identity_oidc_key.main.name
  assignments   = [vault_identity_oidc_assignment.dashboards.name]
  redirect_uris = ["https://grafana.example.com/login/generic_oauth"]
}

resource "vault_identity_oidc_client" "deployments" {
  name          = "argocd"
  key           = vault_identity_oidc_key.main.name
  assignments   = [vault_identity_oidc_assignment.deployments.name]
  redirect_uris = ["https://argocd.example.com/auth/callback"]
}
