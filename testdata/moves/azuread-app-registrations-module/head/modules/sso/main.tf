variable "title" {}

variable "host" {}

resource "azuread_application" "this" {
  display_name            = var.title
  group_membership_claims = ["SecurityGroup"]
  web {
    redirect_uris = ["https://${var.host}/callback"]
  }
}

resource "azuread_service_principal" "this" {
  client_id                    = azuread_application.this.client_id
  app_role_assignment_required = true
}

resource "azuread_application_password" "oidc" {
  application_id = azuread_application.this.id
  display_name   = "terraform"
}

resource "azuread_group" "admins" {
  display_name     = "${var.title} admins"
  security_enabled = true
}
