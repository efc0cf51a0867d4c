variable "name" {}

variable "namespace_id" {}

variable "days" {}

variable "readers" {}

resource "azurerm_eventhub" "this" {
  name              = var.name
  namespace_id      = var.namespace_id
  partition_count   = 4
  message_retention = var.days
}

resource "azurerm_eventhub_consumer_group" "this" {
  for_each            = toset(var.readers)
  name                = each.key
  eventhub_name       = azurerm_eventhub.this.name
  namespace_name      = basename(var.namespace_id)
  resource_group_name = split("/", var.namespace_id)[4]
}
