provider "azurerm" {
  features {}
}

locals {
  table = "https://acmerouting.table.core.windows.net/Tables('routes')"
}

locals {
  regions = [1, 2]
}

resource "azurerm_storage_table_entity" "fallback" {
  count            = length(local.regions)
  storage_table_id = local.table
  partition_key    = local.regions[count.index]
  row_key          = "fallback"
  entity = {
    url = "https://sorry.acme.example/"
  }
}
