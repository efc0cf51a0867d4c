variable "jobs" {}

resource "azurerm_automation_job_schedule" "this" {
  for_each                = var.jobs
  resource_group_name     = "rg-ops"
  automation_account_name = "aa-operations"
  schedule_name           = each.key
  runbook_name            = each.value
}

resource "azurerm_automation_variable_string" "scope" {
  resource_group_name     = "rg-ops"
  automation_account_name = "aa-operations"
  name                    = "Scope"
  value                   = "dev"
}
