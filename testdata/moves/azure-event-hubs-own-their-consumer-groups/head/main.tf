provider "azurerm" {
  features {}
}

locals {
  namespace_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-fleet/providers/Microsoft.EventHub/namespaces/evhns-fleet-prod"
}

module "hub" {
  source = "./modules/hub"
  for_each = {
    positions = {
      days    = 1
      readers = ["archive", "map"]
    }
    faults = {
      days    = 7
      readers = ["archive", "workshop"]
    }
  }
  name         = each.key
  namespace_id = local.namespace_id
  days         = each.value.days
  readers      = each.value.readers
}
