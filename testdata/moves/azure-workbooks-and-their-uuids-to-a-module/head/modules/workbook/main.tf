variable "title" {}

variable "query" {}

resource "random_uuid" "name" {}

resource "azurerm_application_insights_workbook" "this" {
  name                = random_uuid.name.result
  resource_group_name = "rg-monitoring"
  location            = "westeurope"
  display_name        = var.title
  data_json = jsonencode({
    version = "Notebook/1.0"
    items = [{
      type = 3
      content = {
        query = var.query
      }
    }]
  })
  tags = {
    team = "sre"
  }
}
