provider "azurerm" {
  features {}
}

locals {
  subnet_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/virtualNetworks/vnet-prod/subnets/web"
}

resource "azurerm_application_security_group" "this" {
  for_each            = toset(["web", "monitored"])
  name                = "asg-${each.key}"
  location            = "westeurope"
  resource_group_name = "rg-web"
}

module "host" {
  source = "./modules/host"
  for_each = {
    web-01 = "10.4.1.11"
    web-02 = "10.4.1.12"
  }
  name      = each.key
  address   = each.value
  subnet_id = local.subnet_id
  groups = {
    for k, g in azurerm_application_security_group.this : k => g.id
  }
}
