resource "azuread_application" "ci" {
  display_name = "Deployer"
}

resource "azuread_application_password" "ci" {
  application_id = azuread_application.ci.id
  display_name   = "pipeline"
  end_date       = "2027-01-15T00:00:00Z"
}

resource "azuread_application_federated_identity_credential" "monolith" {
  application_id = azuread_application.ci.id
  display_name   = "monolith-main"
  description    = "GitHub Actions"
  audiences      = ["api://AzureADTokenExchange"]
  issuer         = "https://token.actions.githubusercontent.com"
  subject        = "repo:acme/monolith:ref:refs/heads/main"
}

resource "azuread_group" "ops" {
  display_name     = "Operators"
  security_enabled = true
}

resource "azuread_group_member" "ops_ines" {
  group_object_id  = azuread_group.ops.object_id
  member_object_id = "3f0c5d0e-6a51-4c0b-9d77-1b2a8e4f6c01"
}

resource "azuread_group_member" "ops_tom" {
  group_object_id  = azuread_group.ops.object_id
  member_object_id = "a81d2b64-0c3e-4f59-8e10-77c9d5b3e202"
}

output "client_secret" {
  value     = azuread_application_password.ci.value
  sensitive = true
}
