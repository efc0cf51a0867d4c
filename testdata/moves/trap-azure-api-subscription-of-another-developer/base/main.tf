provider "azurerm" {
  features {}
}

locals {
  apim_id = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-api/providers/Microsoft.ApiManagement/service/apim-acme"
}

resource "azurerm_api_management_subscription" "mobile" {
  resource_group_name = "rg-api"
  api_management_name = "apim-acme"
  display_name        = "Mobile app"
  product_id          = "${local.apim_id}/products/orders"
  user_id             = "${local.apim_id}/users/1042"
  state               = "active"
  allow_tracing       = false
}

resource "azurerm_api_management_subscription" "warehouse" {
  resource_group_name = "rg-api"
  api_management_name = "apim-acme"
  display_name        = "Warehouse scanners"
  product_id          = "${local.apim_id}/products/stock"
  user_id             = "${local.apim_id}/users/1057"
  state               = "active"
  allow_tracing       = true
}

resource "azurerm_api_management_subscription" "sandbox" {
  resource_group_name = "rg-api"
  api_management_name = "apim-acme"
  display_name        = "Integrator sandbox"
  product_id          = "${local.apim_id}/products/sandbox"
  user_id             = "${local.apim_id}/users/1103"
  state               = "active"
  allow_tracing       = false
}
