variable "display_name" {}

resource "azuread_application" "this" {
  display_name = var.display_name
}

resource "azuread_service_principal" "this" {
  client_id = azuread_application.this.client_id
}

resource "time_rotating" "secret" {
  rotation_years = 2
}

resource "azuread_application_password" "this" {
  application_id = azuread_application.this.id
  display_name   = "terraform"
  rotate_when_changed = {
    rotation = time_rotating.secret.id
  }
}
