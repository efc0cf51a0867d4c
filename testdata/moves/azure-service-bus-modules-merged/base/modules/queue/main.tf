variable "name" {}

variable "namespace_id" {}

resource "azurerm_servicebus_queue" "this" {
  name               = var.name
  namespace_id       = var.namespace_id
  max_delivery_count = 10
}

resource "azurerm_servicebus_queue_authorization_rule" "producer" {
  name     = "send"
  queue_id = azurerm_servicebus_queue.this.id
  send     = true
}

resource "azurerm_servicebus_queue_authorization_rule" "consumer" {
  name     = "listen"
  queue_id = azurerm_servicebus_queue.this.id
  listen   = true
}
