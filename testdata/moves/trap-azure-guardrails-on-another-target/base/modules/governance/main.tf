variable "resource_group" {}

variable "guarded_id" {}

variable "retention" {
  default = 30
}

variable "auditors" {
  default = "9c5e0d34-6b1f-4a27-8e93-d04f7a61b2c8"
}

resource "azurerm_log_analytics_workspace" "this" {
  name                = "log-finance"
  resource_group_name = var.resource_group
  location            = "westeurope"
  sku                 = "PerGB2018"
  retention_in_days   = var.retention
}

resource "azurerm_monitor_action_group" "this" {
  name                = "ag-finance"
  resource_group_name = var.resource_group
  short_name          = "finance"
  email_receiver {
    name          = "ops"
    email_address = "ops@example.com"
  }
}

resource "azurerm_management_lock" "workspace" {
  name       = "do-not-delete"
  scope      = azurerm_log_analytics_workspace.this.id
  lock_level = "CanNotDelete"
}

resource "azurerm_management_lock" "guarded" {
  name       = "do-not-delete"
  scope      = var.guarded_id
  lock_level = "CanNotDelete"
  notes      = "Holds regulated data"
}

resource "azurerm_monitor_diagnostic_setting" "guarded" {
  name                       = "to-log-analytics"
  target_resource_id         = var.guarded_id
  log_analytics_workspace_id = azurerm_log_analytics_workspace.this.id
  enabled_metric {
    category = "AllMetrics"
  }
}

resource "azurerm_role_assignment" "auditors" {
  scope                = var.guarded_id
  role_definition_name = "Reader"
  principal_id         = var.auditors
  description          = "Quarterly access review"
}
