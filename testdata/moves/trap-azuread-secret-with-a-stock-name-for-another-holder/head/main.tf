provider "azuread" {}

provider "github" {
  owner = "acme"
}

provider "vault" {}

resource "azuread_application" "catalog" {
  display_name = "catalog-api"
}

# The agency's contract has ended. Imports now run in our own scheduler.
resource "azuread_application_password" "scheduler" {
  application_id = azuread_application.catalog.id
  display_name   = "terraform"
}

resource "vault_kv_secret_v2" "scheduler" {
  mount = "apps"
  name  = "scheduler/catalog"
  data_json = jsonencode({
    client_secret = azuread_application_password.scheduler.value
  })
}
