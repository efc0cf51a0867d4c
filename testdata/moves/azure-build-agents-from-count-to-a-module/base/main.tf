provider "azurerm" {
  features {}
}

locals {
  network   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-network/providers/Microsoft.Network"
  subnet_id = "${local.network}/virtualNetworks/vnet-ci/subnets/agents"
  nsg_id    = "${local.network}/networkSecurityGroups/nsg-agents"
}

resource "tls_private_key" "agent" {
  count     = 2
  algorithm = "RSA"
}

resource "azurerm_network_interface" "agent" {
  count               = 2
  name                = format("vm-agent-%02d-nic", count.index + 1)
  resource_group_name = "rg-ci"
  location            = "westeurope"
  ip_configuration {
    name                          = "primary"
    subnet_id                     = local.subnet_id
    private_ip_address_allocation = "Dynamic"
  }
}

resource "azurerm_network_interface_security_group_association" "agent" {
  count                     = 2
  network_interface_id      = azurerm_network_interface.agent[count.index].id
  network_security_group_id = local.nsg_id
}

resource "azurerm_linux_virtual_machine" "agent" {
  count                 = 2
  name                  = format("vm-agent-%02d", count.index + 1)
  resource_group_name   = "rg-ci"
  location              = "westeurope"
  size                  = "Standard_D2s_v5"
  admin_username        = "azureuser"
  network_interface_ids = [azurerm_network_interface.agent[count.index].id]
  admin_ssh_key {
    username   = "azureuser"
    public_key = tls_private_key.agent[count.index].public_key_openssh
  }
  os_disk {
    caching              = "ReadWrite"
    storage_account_type = "Premium_LRS"
  }
  source_image_reference {
    publisher = "Canonical"
    offer     = "ubuntu-24_04-lts"
    sku       = "server"
    version   = "latest"
  }
}

resource "azurerm_virtual_machine_extension" "monitor" {
  count                = 2
  name                 = "AzureMonitorLinuxAgent"
  virtual_machine_id   = azurerm_linux_virtual_machine.agent[count.index].id
  publisher            = "Microsoft.Azure.Monitor"
  type                 = "AzureMonitorLinuxAgent"
  type_handler_version = "1.33"
}
