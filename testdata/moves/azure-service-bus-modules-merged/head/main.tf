provider "azurerm" {
  features {}
}

module "messaging" {
  source         = "./modules/messaging"
  name           = "sb-acme-orders"
  resource_group = "rg-orders"
  queues = {
    invoices = 10
    parcels  = 25
    refunds  = 10
  }
}
