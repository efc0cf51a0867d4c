provider "azurerm" {
  features {}
}

locals {
  apim_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-api/providers/Microsoft.ApiManagement/service/apim-acme"
}

module "consumers" {
  source  = "./modules/consumers"
  apim_id = local.apim_id
  subscriptions = {
    mobile = {
      title   = "Mobile app"
      product = "orders"
      user    = 1042
    }
    warehouse = {
      title   = "Warehouse scanners"
      product = "stock"
      user    = 1057
    }
    sandbox = {
      title   = "Integrator sandbox"
      product = "sandbox"
      user    = 1288
    }
  }
}
