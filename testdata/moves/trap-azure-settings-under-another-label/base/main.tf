provider "azurerm" {
  features {}
}

locals {
  store_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-checkout/providers/Microsoft.AppConfiguration/configurationStores/appcs-checkout"
}

resource "azurerm_app_configuration_key" "timeout" {
  for_each               = toset(["production", "canary"])
  configuration_store_id = local.store_id
  key                    = "Checkout:TimeoutSeconds"
  label                  = each.key
  value                  = "30"
}

resource "azurerm_app_configuration_key" "basket_limit" {
  for_each               = toset(["production", "canary"])
  configuration_store_id = local.store_id
  key                    = "Checkout:BasketLimit"
  label                  = each.key
  value                  = "50"
}

resource "azurerm_app_configuration_feature" "wallets" {
  configuration_store_id = local.store_id
  name                   = "Wallets"
  label                  = "production"
  enabled                = true
}

resource "azurerm_app_configuration_feature" "express_lane" {
  configuration_store_id = local.store_id
  name                   = "ExpressLane"
  label                  = "canary"
  enabled                = true
}
