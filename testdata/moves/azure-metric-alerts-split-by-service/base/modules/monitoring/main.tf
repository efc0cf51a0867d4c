variable "alerts" {}

resource "azurerm_monitor_action_group" "this" {
  name                = "ag-portal"
  resource_group_name = "rg-portal"
  short_name          = "portal"
  email_receiver {
    name          = "on-call"
    email_address = "on-call@example.com"
  }
}

resource "azurerm_monitor_metric_alert" "this" {
  count               = length(var.alerts)
  name                = var.alerts[count.index].name
  resource_group_name = "rg-portal"
  description         = "Managed by Terraform"
  scopes              = [var.alerts[count.index].scope]
  criteria {
    metric_namespace = var.alerts[count.index].namespace
    metric_name      = var.alerts[count.index].metric
    aggregation      = var.alerts[count.index].aggregation
    operator         = "GreaterThan"
    threshold        = var.alerts[count.index].threshold
  }
  action {
    action_group_id = azurerm_monitor_action_group.this.id
  }
}
