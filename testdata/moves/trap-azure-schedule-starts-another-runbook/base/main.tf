provider "azurerm" {
  features {}
}

resource "azurerm_automation_job_schedule" "nightly" {
  resource_group_name     = "rg-ops"
  automation_account_name = "aa-operations"
  schedule_name           = "nightly"
  runbook_name            = "Stop-DevMachines"
}

resource "azurerm_automation_job_schedule" "weekly" {
  resource_group_name     = "rg-ops"
  automation_account_name = "aa-operations"
  schedule_name           = "weekly"
  runbook_name            = "Export-Costs"
}

resource "azurerm_automation_variable_string" "scope" {
  resource_group_name     = "rg-ops"
  automation_account_name = "aa-operations"
  name                    = "Scope"
  value                   = "dev"
}
