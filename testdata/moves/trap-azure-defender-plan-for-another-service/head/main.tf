provider "azurerm" {
  features {}
}

locals {
  account = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-security/providers/Microsoft.Storage/storageAccounts/stacmesecurity"
}

module "defender" {
  source  = "./modules/defender"
  plans   = ["SqlServers", "CosmosDbs", "Containers"]
  account = local.account
}
