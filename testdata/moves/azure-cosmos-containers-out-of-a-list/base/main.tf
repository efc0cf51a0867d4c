provider "azurerm" {
  features {}
}

locals {
  account_id    = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-commerce/providers/Microsoft.DocumentDB/databaseAccounts/cosmos-commerce"
  app_principal = "c41e7a90-2b6d-4f38-85a1-9d0e3f7b6c52"
}

module "orders_db" {
  source       = "./modules/database"
  name         = "orders"
  containers   = ["carts", "events"]
  account_id   = local.account_id
  principal_id = local.app_principal
}

module "shipping_db" {
  source       = "./modules/database"
  name         = "shipping"
  containers   = ["events", "parcels"]
  account_id   = local.account_id
  principal_id = local.app_principal
}
