variable "apim_id" {}

variable "subscriptions" {}

resource "azurerm_api_management_subscription" "this" {
  for_each            = var.subscriptions
  resource_group_name = split("/", var.apim_id)[4]
  api_management_name = basename(var.apim_id)
  display_name        = each.value.title
  product_id          = "${var.apim_id}/products/${each.value.product}"
  user_id             = "${var.apim_id}/users/${each.value.user}"
  state               = "active"
  allow_tracing       = false
}
