provider "azuread" {}

variable "repositories" {
  default = ["billing-api", "website"]
}

resource "azuread_application" "deploy" {
  display_name = "github-deploy"
}

resource "azuread_service_principal" "deploy" {
  client_id = azuread_application.deploy.client_id
}

resource "azuread_application_federated_identity_credential" "github" {
  for_each       = toset(var.repositories)
  application_id = azuread_application.deploy.id
  display_name   = each.key
  description    = "GitHub Actions, main branch"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/${each.key}:ref:refs/heads/main"
}

resource "azuread_group" "billing_auditors" {
  display_name     = "billing-auditors"
  description      = "Managed by Terraform"
  security_enabled = true
  members          = ["c47a90de-1f28-4b65-a3d9-8e0b6c51f7a2"]
}
