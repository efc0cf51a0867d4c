provider "azuread" {}

locals {
  groups = ["5b0e7c52-93d1-4a6f-8c27-1de4a90b3f68", "c81f2a94-60b7-4e3d-a5c9-72f08d1e6b45"]
}

resource "azuread_application" "expenses" {
  display_name = "Expenses"
  web {
    redirect_uris = ["https://expenses.example.com/saml/acs"]
  }
}

resource "azuread_service_principal" "expenses" {
  client_id                     = azuread_application.expenses.client_id
  preferred_single_sign_on_mode = "saml"
  app_role_assignment_required  = true
}

resource "azuread_service_principal_token_signing_certificate" "expenses" {
  service_principal_id = azuread_service_principal.expenses.id
  display_name         = "CN=Expenses SAML"
}

resource "azuread_app_role_assignment" "expenses" {
  count               = length(local.groups)
  app_role_id         = "00000000-0000-0000-0000-000000000000"
  principal_object_id = local.groups[count.index]
  resource_object_id  = azuread_service_principal.expenses.object_id
}
