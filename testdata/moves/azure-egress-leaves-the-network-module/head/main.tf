provider "azurerm" {
  features {}
}

locals {
  subnet = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-prod/subnets/apps"
}

module "egress" {
  source    = "./modules/egress"
  group     = "rg-net"
  addresses = ["pip-nat-01", "pip-nat-02"]
  subnets = {
    apps = local.subnet
  }
}
