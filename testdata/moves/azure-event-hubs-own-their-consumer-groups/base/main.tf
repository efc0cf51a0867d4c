provider "azurerm" {
  features {}
}

locals {
  namespace_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-fleet/providers/Microsoft.EventHub/namespaces/evhns-fleet-prod"
}

locals {
  hubs = ["positions", "faults"]
}

resource "azurerm_eventhub" "hub" {
  count             = length(local.hubs)
  name              = local.hubs[count.index]
  namespace_id      = local.namespace_id
  partition_count   = 4
  message_retention = 1
}

resource "azurerm_eventhub_consumer_group" "reader" {
  for_each            = toset(["positions-archive", "positions-map", "faults-archive"])
  name                = split("-", each.key)[1]
  eventhub_name       = azurerm_eventhub.hub[index(local.hubs, split("-", each.key)[0])].name
  namespace_name      = "evhns-fleet-prod"
  resource_group_name = "rg-fleet"
}
