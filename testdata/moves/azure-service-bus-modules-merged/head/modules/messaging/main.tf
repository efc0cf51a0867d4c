variable "name" {}

variable "resource_group" {}

variable "queues" {}

locals {
  rules = {
    for p in setproduct(keys(var.queues), ["send", "listen"]) : join("/", p) => {
      queue = p[0]
      right = p[1]
    }
  }
}

resource "azurerm_servicebus_namespace" "this" {
  name                = var.name
  resource_group_name = var.resource_group
  location            = "West Europe"
  sku                 = "Standard"
  tags = {
    owner = "orders"
  }
}

resource "azurerm_servicebus_queue" "this" {
  for_each           = var.queues
  name               = each.key
  namespace_id       = azurerm_servicebus_namespace.this.id
  max_delivery_count = each.value
}

resource "azurerm_servicebus_queue_authorization_rule" "this" {
  for_each = local.rules
  name     = each.value.right
  queue_id = azurerm_servicebus_queue.this[each.value.queue].id
  send     = each.value.right == "send"
  listen   = each.value.right == "listen"
}
