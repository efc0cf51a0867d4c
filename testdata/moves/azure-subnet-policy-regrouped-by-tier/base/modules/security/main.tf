variable "group" {}

variable "tiers" {}

variable "ports" {}

resource "azurerm_network_security_group" "this" {
  count               = length(var.tiers)
  name                = "nsg-${var.tiers[count.index]}"
  location            = "westeurope"
  resource_group_name = var.group
}

resource "azurerm_network_security_rule" "inbound" {
  count                       = length(var.tiers)
  name                        = "allow-inbound"
  resource_group_name         = var.group
  network_security_group_name = azurerm_network_security_group.this[count.index].name
  priority                    = 100
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = var.ports[count.index]
  source_address_prefix       = "VirtualNetwork"
  destination_address_prefix  = "*"
}
