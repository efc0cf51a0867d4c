provider "azurerm" {
  features {}
}

locals {
  providers   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-portal/providers"
  site_id     = "${local.providers}/Microsoft.Web/sites/app-portal"
  database_id = "${local.providers}/Microsoft.Sql/servers/sql-portal/databases/portal"
}

module "monitoring" {
  source = "./modules/monitoring"
  alerts = [{
    name        = "web-errors"
    scope       = local.site_id
    namespace   = "Microsoft.Web/sites"
    metric      = "Http5xx"
    aggregation = "Total"
    threshold   = 10
    }, {
    name        = "web-latency"
    scope       = local.site_id
    namespace   = "Microsoft.Web/sites"
    metric      = "HttpResponseTime"
    aggregation = "Average"
    threshold   = 2
    }, {
    name        = "database-cpu"
    scope       = local.database_id
    namespace   = "Microsoft.Sql/servers/databases"
    metric      = "cpu_percent"
    aggregation = "Average"
    threshold   = 90
  }]
}
