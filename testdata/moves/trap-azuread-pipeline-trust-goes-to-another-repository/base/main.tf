provider "azuread" {}

variable "repositories" {
  default = ["legacy-portal", "website"]
}

resource "azuread_application" "this" {
  display_name = "github-deploy"
}

resource "azuread_service_principal" "this" {
  client_id = azuread_application.this.client_id
}

resource "azuread_application_federated_identity_credential" "github" {
  count          = length(var.repositories)
  application_id = azuread_application.this.id
  display_name   = var.repositories[count.index]
  description    = "GitHub Actions, main branch"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/${var.repositories[count.index]}:ref:refs/heads/main"
}

resource "azuread_group" "portal_contractors" {
  display_name     = "portal-contractors"
  description      = "Managed by Terraform"
  security_enabled = true
  members          = ["0b6f1c52-93ad-4e07-8c1b-5d2e7f4a9031"]
}
