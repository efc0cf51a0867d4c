variable "department" {}

variable "roles" {}

variable "days" {
  default = 90
}

resource "azuread_access_package_catalog" "this" {
  display_name = var.department
  description  = "Access for ${var.department}"
}

resource "azuread_access_package" "role" {
  for_each     = var.roles
  catalog_id   = azuread_access_package_catalog.this.id
  display_name = title(each.key)
  description  = "Tools for ${each.key}"
}

resource "azuread_access_package_assignment_policy" "role" {
  for_each          = azuread_access_package.role
  access_package_id = each.value.id
  display_name      = "Direct assignment"
  description       = "Assigned by an administrator"
  duration_in_days  = var.days
}
