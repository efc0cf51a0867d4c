provider "azurerm" {
  features {}
}

locals {
  store_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-checkout/providers/Microsoft.AppConfiguration/configurationStores/appcs-checkout"
}

locals {
  labels = {
    production = {
      basket_limit = 80
      flags        = ["Wallets"]
    }
    loadtest = {
      basket_limit = 50
      flags        = ["ExpressLane"]
    }
  }
}

module "settings" {
  source   = "./modules/settings"
  for_each = local.labels
  store_id = local.store_id
  label    = each.key
  flags    = each.value.flags
  values = {
    "Checkout:TimeoutSeconds" = 30
    "Checkout:BasketLimit"    = each.value.basket_limit
  }
}
