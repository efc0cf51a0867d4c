variable "group" {}

variable "tiers" {}

resource "azurerm_route_table" "this" {
  count               = length(var.tiers)
  name                = "rt-${var.tiers[count.index]}"
  location            = "westeurope"
  resource_group_name = var.group
}

resource "azurerm_route" "default" {
  count                  = length(var.tiers)
  name                   = "default"
  resource_group_name    = var.group
  route_table_name       = azurerm_route_table.this[count.index].name
  address_prefix         = "0.0.0.0/0"
  next_hop_type          = "VirtualAppliance"
  next_hop_in_ip_address = "10.0.0.4"
}
