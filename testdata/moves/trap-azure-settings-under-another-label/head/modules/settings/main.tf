variable "store_id" {}

variable "label" {}

variable "flags" {}

variable "values" {}

resource "azurerm_app_configuration_key" "this" {
  for_each               = var.values
  configuration_store_id = var.store_id
  key                    = each.key
  label                  = var.label
  value                  = each.value
}

resource "azurerm_app_configuration_feature" "this" {
  for_each               = toset(var.flags)
  configuration_store_id = var.store_id
  name                   = each.key
  label                  = var.label
  enabled                = true
}
