provider "azurerm" {
  features {}
}

locals {
  subnet = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-prod/subnets/apps"
}

module "network" {
  source = "./modules/network"
  group  = "rg-net"
  subnet = local.subnet
}
