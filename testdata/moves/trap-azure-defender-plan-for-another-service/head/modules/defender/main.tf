variable "plans" {}

variable "account" {}

resource "azurerm_security_center_subscription_pricing" "plan" {
  count         = length(var.plans)
  tier          = "Standard"
  resource_type = var.plans[count.index]
}

resource "azurerm_storage_queue" "this" {
  name               = "findings"
  storage_account_id = var.account
}
