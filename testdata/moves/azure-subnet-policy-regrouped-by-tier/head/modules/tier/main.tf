variable "group" {}

variable "name" {}

variable "port" {}

resource "azurerm_network_security_group" "this" {
  name                = "nsg-${var.name}"
  location            = "West Europe"
  resource_group_name = var.group
  tags = {
    tier = var.name
  }
}

resource "azurerm_network_security_rule" "allow" {
  name                        = "allow-inbound"
  resource_group_name         = var.group
  network_security_group_name = azurerm_network_security_group.this.name
  priority                    = 200
  direction                   = "Inbound"
  access                      = "Allow"
  protocol                    = "Tcp"
  source_port_range           = "*"
  destination_port_range      = var.port
  source_address_prefix       = "VirtualNetwork"
  destination_address_prefix  = "*"
}

resource "azurerm_route_table" "this" {
  name                = "rt-${var.name}"
  location            = "West Europe"
  resource_group_name = var.group
  tags = {
    tier = var.name
  }
}

resource "azurerm_route" "firewall" {
  name                   = "default"
  resource_group_name    = var.group
  route_table_name       = azurerm_route_table.this.name
  address_prefix         = "0.0.0.0/0"
  next_hop_type          = "VirtualAppliance"
  next_hop_in_ip_address = "10.0.0.4"
}
