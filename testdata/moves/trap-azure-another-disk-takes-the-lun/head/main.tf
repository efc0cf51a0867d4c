provider "azurerm" {
  features {}
}

locals {
  machine = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-erp/providers/Microsoft.Compute/virtualMachines/vm-erp-sql"
}

module "disks" {
  source  = "./modules/data_disks"
  machine = local.machine
  disks   = ["data", "log", "tempdb"]
}
