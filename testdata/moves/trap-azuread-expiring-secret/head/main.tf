resource "azuread_application" "deployer" {
  display_name = "Deployer"
}

resource "azuread_application_password" "deployer" {
  application_id = azuread_application.deployer.id
  display_name   = "pipeline"
  end_date       = "2028-01-15T00:00:00Z"
}

resource "azuread_application_federated_identity_credential" "checkout" {
  application_id = azuread_application.deployer.id
  display_name   = "checkout-main"
  description    = "GitHub Actions"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/checkout:ref:refs/heads/main"
}

resource "azuread_group" "operators" {
  display_name     = "Operators"
  security_enabled = true
}

resource "azuread_group_member" "operators" {
  for_each = {
    ines  = "3f0c5d0e-6a51-4c0b-9d77-1b2a8e4f6c01"
    yusuf = "5be7f913-d2a8-4671-b3c4-09e8a1d7f303"
  }
  group_object_id  = azuread_group.operators.object_id
  member_object_id = each.value
}

output "client_secret" {
  value     = azuread_application_password.deployer.value
  sensitive = true
}
