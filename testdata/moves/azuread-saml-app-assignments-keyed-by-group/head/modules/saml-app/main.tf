variable "name" {}

variable "acs_url" {}

variable "groups" {}

resource "azuread_application" "this" {
  display_name = var.name
  web {
    redirect_uris = [var.acs_url]
  }
}

resource "azuread_service_principal" "this" {
  client_id                     = azuread_application.this.client_id
  preferred_single_sign_on_mode = "saml"
  app_role_assignment_required  = true
  notification_email_addresses  = ["identity@example.com"]
}

resource "azuread_service_principal_token_signing_certificate" "saml" {
  service_principal_id = azuread_service_principal.this.id
  display_name         = "CN=${var.name} SAML"
}

resource "azuread_app_role_assignment" "group" {
  for_each            = var.groups
  app_role_id         = "00000000-0000-0000-0000-000000000000"
  principal_object_id = each.value
  resource_object_id  = azuread_service_principal.this.object_id
}
