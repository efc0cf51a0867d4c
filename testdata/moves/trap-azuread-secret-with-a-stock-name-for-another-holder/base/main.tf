provider "azuread" {}

provider "github" {
  owner = "acme"
}

provider "vault" {}

resource "azuread_application" "this" {
  display_name = "catalog-api"
}

resource "azuread_application_password" "agency" {
  application_id = azuread_application.this.id
  display_name   = "terraform"
}

resource "github_actions_secret" "agency" {
  repository      = "agency-microsite"
  secret_name     = "CATALOG_CLIENT_SECRET"
  plaintext_value = azuread_application_password.agency.value
}
