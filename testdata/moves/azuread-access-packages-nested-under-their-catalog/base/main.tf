provider "azuread" {}

locals {
  roles = ["payables", "treasury"]
}

resource "azuread_access_package_catalog" "finance" {
  display_name = "Finance"
  description  = "Access for Finance"
}

resource "azuread_access_package" "finance" {
  count        = length(local.roles)
  catalog_id   = azuread_access_package_catalog.finance.id
  display_name = title(local.roles[count.index])
  description  = "Tools for ${local.roles[count.index]}"
}

resource "azuread_access_package_assignment_policy" "finance" {
  count             = length(local.roles)
  access_package_id = azuread_access_package.finance[count.index].id
  display_name      = "Direct assignment"
  description       = "Assigned by an administrator"
  duration_in_days  = 180
}
