provider "azurerm" {
  features {}
}

locals {
  group   = "rg-integration-prod"
  service = "apim-acme-prod"
}

resource "azurerm_api_management_api" "orders" {
  name                = "orders"
  resource_group_name = local.group
  api_management_name = local.service
  revision            = "1"
  display_name        = "Orders"
  path                = "orders"
  protocols           = ["https"]
}

resource "azurerm_api_management_api" "catalogue" {
  name                = "catalogue"
  resource_group_name = local.group
  api_management_name = local.service
  revision            = "1"
  display_name        = "Catalogue"
  path                = "catalogue"
  protocols           = ["https"]
}

resource "azurerm_api_management_product" "partners" {
  product_id          = "partners"
  resource_group_name = local.group
  api_management_name = local.service
  display_name        = "Partners"
  published           = true
}

resource "azurerm_api_management_backend" "shop" {
  name                = "shop"
  resource_group_name = local.group
  api_management_name = local.service
  protocol            = "http"
  url                 = "https://shop.internal.example.com"
}
