variable "service" {}

variable "scope" {}

variable "namespace" {}

variable "action_group_id" {}

variable "rules" {}

resource "azurerm_monitor_metric_alert" "rule" {
  for_each            = var.rules
  name                = "${var.service}-${each.key}"
  resource_group_name = "rg-portal"
  description         = "${each.value.metric} is above ${each.value.threshold}"
  scopes              = [var.scope]
  criteria {
    metric_namespace = var.namespace
    metric_name      = each.value.metric
    aggregation      = each.value.aggregation
    operator         = "GreaterThan"
    threshold        = each.value.threshold
  }
  action {
    action_group_id = var.action_group_id
  }
}
