variable "environment" {}

resource "azuread_application" "this" {
  display_name = "shop-deploy-${var.environment}"
  description  = "GitHub Actions deployments"
}

resource "azuread_service_principal" "this" {
  client_id = azuread_application.this.client_id
}

resource "azuread_application_federated_identity_credential" "github" {
  application_id = azuread_application.this.id
  display_name   = "github-${var.environment}"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/shop:environment:${var.environment}"
}

output "client_id" {
  value = azuread_application.this.client_id
}
