provider "azurerm" {
  features {}
}

locals {
  machine = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-erp/providers/Microsoft.Compute/virtualMachines/vm-erp-sql"
}

locals {
  disks = ["data", "log", "backup"]
}

resource "azurerm_managed_disk" "sql" {
  count                = length(local.disks)
  name                 = "disk-erp-${local.disks[count.index]}"
  resource_group_name  = "rg-erp"
  location             = "westeurope"
  storage_account_type = "Premium_LRS"
  create_option        = "Empty"
  disk_size_gb         = 256
}

resource "azurerm_virtual_machine_data_disk_attachment" "sql" {
  count              = length(local.disks)
  virtual_machine_id = local.machine
  managed_disk_id    = azurerm_managed_disk.sql[count.index].id
  lun                = count.index
  caching            = "None"
}
