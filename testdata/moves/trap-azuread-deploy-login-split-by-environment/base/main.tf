provider "azuread" {}

locals {
  environments = toset(["staging", "production"])
}

resource "azuread_group" "approvers" {
  display_name     = "Deploy approvers"
  security_enabled = true
}

resource "azuread_application" "deploy" {
  display_name = "shop-deploy"
  description  = "GitHub Actions deployments"
}

resource "azuread_service_principal" "deploy" {
  client_id = azuread_application.deploy.client_id
}

resource "azuread_application_federated_identity_credential" "github" {
  for_each       = local.environments
  application_id = azuread_application.deploy.id
  display_name   = "github-${each.key}"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/shop:environment:${each.key}"
}

output "client_id" {
  value = azuread_application.deploy.client_id
}
