provider "azurerm" {
  features {}
}

locals {
  providers   = "/subscriptions/3f1c9b7e-52a4-4d68-b0e3-6a7d81c2f945/resourceGroups/rg-portal/providers"
  site_id     = "${local.providers}/Microsoft.Web/sites/app-portal"
  database_id = "${local.providers}/Microsoft.Sql/servers/sql-portal/databases/portal"
}

resource "azurerm_monitor_action_group" "on_call" {
  name                = "ag-portal"
  resource_group_name = "rg-portal"
  short_name          = "portal"
  email_receiver {
    name                    = "on-call"
    email_address           = "on-call@example.com"
    use_common_alert_schema = true
  }
}

module "web_alerts" {
  source          = "./modules/alerts"
  service         = "web"
  scope           = local.site_id
  namespace       = "Microsoft.Web/sites"
  action_group_id = azurerm_monitor_action_group.on_call.id
  rules = {
    errors = {
      metric      = "Http5xx"
      aggregation = "Total"
      threshold   = 10
    }
    latency = {
      metric      = "HttpResponseTime"
      aggregation = "Average"
      threshold   = 2
    }
  }
}

module "database_alerts" {
  source          = "./modules/alerts"
  service         = "database"
  scope           = local.database_id
  namespace       = "Microsoft.Sql/servers/databases"
  action_group_id = azurerm_monitor_action_group.on_call.id
  rules = {
    cpu = {
      metric      = "cpu_percent"
      aggregation = "Average"
      threshold   = 80
    }
  }
}
