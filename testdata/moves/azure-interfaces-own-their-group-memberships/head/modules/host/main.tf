variable "name" {}

variable "address" {}

variable "subnet_id" {}

variable "groups" {}

resource "azurerm_network_interface" "primary" {
  name                           = "nic-${var.name}"
  location                       = "westeurope"
  resource_group_name            = "rg-web"
  accelerated_networking_enabled = true
  ip_configuration {
    name                          = "internal"
    subnet_id                     = var.subnet_id
    private_ip_address_allocation = "Static"
    private_ip_address            = var.address
    primary                       = true
  }
}

resource "azurerm_network_interface_application_security_group_association" "member" {
  for_each                      = var.groups
  network_interface_id          = azurerm_network_interface.primary.id
  application_security_group_id = each.value
}
