variable "machine" {}

variable "disks" {}

resource "azurerm_managed_disk" "this" {
  count                = length(var.disks)
  name                 = "disk-erp-${var.disks[count.index]}"
  resource_group_name  = "rg-erp"
  location             = "westeurope"
  storage_account_type = "Premium_LRS"
  create_option        = "Empty"
  disk_size_gb         = 256
}

resource "azurerm_virtual_machine_data_disk_attachment" "this" {
  count              = length(var.disks)
  virtual_machine_id = var.machine
  managed_disk_id    = azurerm_managed_disk.this[count.index].id
  lun                = count.index
  caching            = "None"
}
