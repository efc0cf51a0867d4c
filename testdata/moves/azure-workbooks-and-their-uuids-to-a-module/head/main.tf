provider "azurerm" {
  features {}
}

module "workbook" {
  source = "./modules/workbook"
  for_each = {
    latency = {
      title = "Request latency"
      query = "requests | summarize avg(duration) by name"
    }
    spend = {
      title = "Ingestion spend"
      query = "Usage | summarize sum(Quantity) by DataType"
    }
  }
  title = each.value.title
  query = each.value.query
}
