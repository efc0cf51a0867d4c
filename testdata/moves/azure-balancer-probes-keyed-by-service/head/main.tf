provider "azurerm" {
  features {}
}

locals {
  lb = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/loadBalancers/lbi-core"
}

locals {
  services = {
    ldap = 636
    amqp = 5671
    sftp = 22
  }
}

resource "azurerm_lb_probe" "service" {
  for_each            = local.services
  loadbalancer_id     = local.lb
  name                = each.key
  protocol            = "Tcp"
  port                = each.value
  interval_in_seconds = 5
}

resource "azurerm_lb_backend_address_pool" "service" {
  for_each        = local.services
  loadbalancer_id = local.lb
  name            = each.key
}
