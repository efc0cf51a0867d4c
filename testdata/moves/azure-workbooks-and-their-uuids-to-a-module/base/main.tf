provider "azurerm" {
  features {}
}

resource "random_uuid" "latency_workbook" {}

resource "random_uuid" "spend_workbook" {}

resource "azurerm_application_insights_workbook" "latency" {
  name                = random_uuid.latency_workbook.result
  resource_group_name = "rg-monitoring"
  location            = "westeurope"
  display_name        = "Request latency"
  data_json = jsonencode({
    version = "Notebook/1.0"
    items = [{
      type = 3
      content = {
        query = "requests | summarize avg(duration) by name"
      }
    }]
  })
}

resource "azurerm_application_insights_workbook" "spend" {
  name                = random_uuid.spend_workbook.result
  resource_group_name = "rg-monitoring"
  location            = "westeurope"
  display_name        = "Ingestion spend"
  data_json = jsonencode({
    version = "Notebook/1.0"
    items = [{
      type = 3
      content = {
        query = "Usage | summarize sum(Quantity) by DataType"
      }
    }]
  })
}
