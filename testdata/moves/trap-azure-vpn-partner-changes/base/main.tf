provider "azurerm" {
  features {}
}

variable "gateway_id" {
  default = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-hub/providers/Microsoft.Network/virtualNetworkGateways/vgw-hub"
}

locals {
  rg       = "rg-hub"
  location = "westeurope"
}

resource "azurerm_public_ip" "gw" {
  name                = "pip-vgw-hub"
  resource_group_name = local.rg
  location            = local.location
  allocation_method   = "Static"
}

resource "random_password" "hq" {
  length  = 48
  special = false
}

resource "random_password" "contoso_psk" {
  length  = 48
  special = false
}

resource "azurerm_local_network_gateway" "hq" {
  name                = "lgw-office"
  resource_group_name = local.rg
  location            = local.location
  gateway_address     = "192.0.2.10"
  address_space       = ["172.16.0.0/20"]
}

resource "azurerm_local_network_gateway" "contoso" {
  name                = "lgw-contoso"
  resource_group_name = local.rg
  location            = local.location
  gateway_address     = "198.51.100.24"
  address_space       = ["172.20.8.0/24"]
}

resource "azurerm_virtual_network_gateway_connection" "hq" {
  name                       = "cn-office"
  resource_group_name        = local.rg
  location                   = local.location
  type                       = "IPsec"
  virtual_network_gateway_id = var.gateway_id
  local_network_gateway_id   = azurerm_local_network_gateway.hq.id
  shared_key                 = random_password.hq.result
}

resource "azurerm_virtual_network_gateway_connection" "warehouse" {
  name                       = "cn-warehouse"
  resource_group_name        = local.rg
  location                   = local.location
  type                       = "IPsec"
  virtual_network_gateway_id = var.gateway_id
  local_network_gateway_id   = azurerm_local_network_gateway.contoso.id
  shared_key                 = random_password.contoso_psk.result
  tags = {
    Partner = "Contoso Logistics"
  }
}
