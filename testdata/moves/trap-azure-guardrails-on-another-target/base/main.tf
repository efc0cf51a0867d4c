provider "azurerm" {
  features {}
}

locals {
  providers_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-finance/providers"
}

module "governance" {
  source         = "./modules/governance"
  resource_group = "rg-finance"
  guarded_id     = "${local.providers_id}/Microsoft.Storage/storageAccounts/stfinanceexports"
}
