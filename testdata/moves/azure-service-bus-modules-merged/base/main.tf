provider "azurerm" {
  features {}
}

resource "azurerm_servicebus_namespace" "main" {
  name                = "sb-acme-orders"
  resource_group_name = "rg-orders"
  location            = "westeurope"
  sku                 = "Standard"
}

module "billing_queue" {
  source       = "./modules/queue"
  name         = "invoices"
  namespace_id = azurerm_servicebus_namespace.main.id
}

module "shipping_queue" {
  source       = "./modules/queue"
  name         = "parcels"
  namespace_id = azurerm_servicebus_namespace.main.id
}
