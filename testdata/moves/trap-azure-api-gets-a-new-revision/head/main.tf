provider "azurerm" {
  features {}
}

locals {
  group   = "rg-integration-prod"
  service = "apim-acme-prod"
}

module "gateway" {
  source      = "./modules/gateway"
  group       = local.group
  service     = local.service
  backend_url = "https://shop.internal.example.com"
  revisions = {
    orders    = 2
    catalogue = 1
  }
}
