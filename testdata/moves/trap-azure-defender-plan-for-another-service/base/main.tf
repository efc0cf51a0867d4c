provider "azurerm" {
  features {}
}

locals {
  account = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-security/providers/Microsoft.Storage/storageAccounts/stacmesecurity"
}

locals {
  plans = ["SqlServers", "CosmosDbs", "AppServices"]
}

resource "azurerm_security_center_subscription_pricing" "plan" {
  count         = length(local.plans)
  tier          = "Standard"
  resource_type = local.plans[count.index]
}

resource "azurerm_storage_queue" "findings" {
  name               = "findings"
  storage_account_id = local.account
}
