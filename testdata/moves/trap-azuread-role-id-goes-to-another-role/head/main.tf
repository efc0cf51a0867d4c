provider "azuread" {}

locals {
  roles = {
    "Expenses.Submit" = "Submit expenses"
    "Payouts.Approve" = "Approve payouts"
    "Expenses.Admin"  = "Administer expenses"
  }
}

resource "random_uuid" "role" {
  for_each = local.roles
}

resource "azuread_application" "expenses" {
  display_name = "Expenses"
  dynamic "app_role" {
    for_each = local.roles
    content {
      id                   = random_uuid.role[app_role.key].result
      value                = app_role.key
      display_name         = app_role.value
      description          = app_role.value
      allowed_member_types = ["User"]
    }
  }
}
