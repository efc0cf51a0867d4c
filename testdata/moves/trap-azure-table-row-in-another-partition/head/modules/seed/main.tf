variable "table" {}

variable "regions" {}

resource "azurerm_storage_table_entity" "fallback" {
  count            = length(var.regions)
  storage_table_id = var.table
  partition_key    = var.regions[count.index]
  row_key          = "fallback"
  entity = {
    url = "https://sorry.acme.example/"
  }
}
