provider "azuread" {}

locals {
  sites = ["lobby", "warehouse"]
}

resource "azuread_application" "kiosk" {
  count        = length(local.sites)
  display_name = "kiosk-${local.sites[count.index]}"
}

resource "azuread_service_principal" "kiosk" {
  count     = length(local.sites)
  client_id = azuread_application.kiosk[count.index].client_id
}

resource "azuread_application_password" "kiosk" {
  count          = length(local.sites)
  application_id = azuread_application.kiosk[count.index].id
  display_name   = "device"
}
