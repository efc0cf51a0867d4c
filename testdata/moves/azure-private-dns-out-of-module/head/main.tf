provider "azurerm" {
  features {}
}

locals {
  vnets_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-network/providers/Microsoft.Network/virtualNetworks"
}

locals {
  zones = ["privatelink.blob.core.windows.net", "privatelink.database.windows.net", "privatelink.vaultcore.azure.net"]
  links = {
    for p in setproduct(local.zones, ["apps", "hub"]) : join(":", p) => {
      zone = p[0]
      vnet = "vnet-${p[1]}"
    }
  }
}

resource "azurerm_private_dns_zone" "privatelink" {
  for_each            = toset(local.zones)
  name                = each.key
  resource_group_name = "rg-dns"
  tags = {
    owner = "network"
  }
}

resource "azurerm_private_dns_zone_virtual_network_link" "privatelink" {
  for_each              = local.links
  name                  = "link-${each.value.vnet}"
  resource_group_name   = "rg-dns"
  private_dns_zone_name = azurerm_private_dns_zone.privatelink[each.value.zone].name
  virtual_network_id    = "${local.vnets_id}/${each.value.vnet}"
}
