provider "azurerm" {
  features {}
}

locals {
  table = "https://acmerouting.table.core.windows.net/Tables('routes')"
}

module "seed" {
  source  = "./modules/seed"
  table   = local.table
  regions = [4, 2]
}
