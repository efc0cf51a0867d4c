provider "azurerm" {
  features {}
}

locals {
  vnets_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-network/providers/Microsoft.Network/virtualNetworks"
}

module "zone" {
  source = "./modules/zone"
  for_each = {
    blob  = "privatelink.blob.core.windows.net"
    vault = "privatelink.vaultcore.azure.net"
  }
  name     = each.value
  vnet_ids = ["${local.vnets_id}/vnet-hub", "${local.vnets_id}/vnet-apps"]
}
