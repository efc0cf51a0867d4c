provider "azurerm" {
  features {}
}

locals {
  subnet_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-prod/subnets/web"
}

resource "azurerm_application_security_group" "web" {
  name                = "asg-web"
  location            = "westeurope"
  resource_group_name = "rg-web"
}

resource "azurerm_application_security_group" "monitored" {
  name                = "asg-monitored"
  location            = "westeurope"
  resource_group_name = "rg-web"
}

resource "azurerm_network_interface" "web" {
  count               = 2
  name                = format("nic-web-%02d", count.index + 1)
  location            = "westeurope"
  resource_group_name = "rg-web"
  ip_configuration {
    name                          = "internal"
    subnet_id                     = local.subnet_id
    private_ip_address_allocation = "Static"
    private_ip_address            = "10.4.1.${count.index + 11}"
    primary                       = true
  }
}

resource "azurerm_network_interface_application_security_group_association" "web" {
  count                         = 2
  network_interface_id          = azurerm_network_interface.web[count.index].id
  application_security_group_id = azurerm_application_security_group.web.id
}

resource "azurerm_network_interface_application_security_group_association" "monitoring" {
  count                         = 2
  network_interface_id          = azurerm_network_interface.web[count.index].id
  application_security_group_id = azurerm_application_security_group.monitored.id
}
