provider "azuread" {}

locals {
  roles = [{
    value = "Expenses.Submit"
    title = "Submit expenses"
    }, {
    value = "Reports.Read"
    title = "Read reports"
    }, {
    value = "Expenses.Admin"
    title = "Administer expenses"
  }]
}

resource "random_uuid" "role" {
  count = length(local.roles)
}

resource "azuread_application" "expenses" {
  display_name = "Expenses"
  dynamic "app_role" {
    for_each = local.roles
    content {
      id                   = random_uuid.role[app_role.key].result
      value                = app_role.value.value
      display_name         = app_role.value.title
      description          = app_role.value.title
      allowed_member_types = ["User"]
    }
  }
}
