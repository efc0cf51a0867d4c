provider "azurerm" {
  features {}
}

locals {
  network   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-network/providers/Microsoft.Network"
  subnet_id = "${local.network}/virtualNetworks/vnet-ci/subnets/agents"
  nsg_id    = "${local.network}/networkSecurityGroups/nsg-agents"
}

module "agent" {
  source         = "./modules/linux-vm"
  for_each       = toset(["vm-agent-01", "vm-agent-02"])
  name           = each.key
  resource_group = "rg-ci"
  size           = "Standard_D4s_v5"
  subnet_id      = local.subnet_id
  nsg_id         = local.nsg_id
}
