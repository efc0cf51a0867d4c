variable "name" {}

variable "vnet_ids" {}

resource "azurerm_private_dns_zone" "this" {
  name                = var.name
  resource_group_name = "rg-dns"
}

resource "azurerm_private_dns_zone_virtual_network_link" "this" {
  count                 = length(var.vnet_ids)
  name                  = "link-${basename(var.vnet_ids[count.index])}"
  resource_group_name   = "rg-dns"
  private_dns_zone_name = azurerm_private_dns_zone.this.name
  virtual_network_id    = var.vnet_ids[count.index]
}
