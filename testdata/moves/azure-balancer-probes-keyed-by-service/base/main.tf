provider "azurerm" {
  features {}
}

locals {
  lb = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-net/providers/Microsoft.Network/loadBalancers/lbi-core"
}

locals {
  names = ["ldap", "amqp", "sftp"]
  ports = [636, 5671, 22]
}

resource "azurerm_lb_probe" "this" {
  count           = 3
  loadbalancer_id = local.lb
  name            = local.names[count.index]
  protocol        = "Tcp"
  port            = local.ports[count.index]
}

resource "azurerm_lb_backend_address_pool" "this" {
  count           = 3
  loadbalancer_id = local.lb
  name            = local.names[count.index]
}
