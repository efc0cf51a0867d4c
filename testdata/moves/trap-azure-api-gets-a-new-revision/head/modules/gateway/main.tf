variable "group" {}

variable "service" {}

variable "backend_url" {}

variable "revisions" {}

resource "azurerm_api_management_api" "this" {
  for_each            = var.revisions
  name                = each.key
  resource_group_name = var.group
  api_management_name = var.service
  revision            = each.value
  display_name        = title(each.key)
  path                = each.key
  protocols           = ["https"]
}

resource "azurerm_api_management_product" "this" {
  product_id          = "partners"
  resource_group_name = var.group
  api_management_name = var.service
  display_name        = "Partners"
  description         = "APIs for resellers"
  published           = true
}

resource "azurerm_api_management_backend" "this" {
  name                = "shop"
  resource_group_name = var.group
  api_management_name = var.service
  protocol            = "http"
  url                 = var.backend_url
}
