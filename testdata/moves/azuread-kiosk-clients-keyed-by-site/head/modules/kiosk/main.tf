variable "site" {}

resource "azuread_application" "this" {
  display_name = "kiosk-${var.site}"
}

resource "azuread_service_principal" "this" {
  client_id                    = azuread_application.this.client_id
  app_role_assignment_required = true
}

resource "azuread_application_password" "device" {
  application_id = azuread_application.this.id
  display_name   = "device"
}
