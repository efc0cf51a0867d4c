variable "application" {}

variable "scopes" {}

resource "random_uuid" "id" {
  for_each = toset(var.scopes)
}

resource "azuread_application_permission_scope" "this" {
  for_each                   = toset(var.scopes)
  application_id             = var.application
  scope_id                   = random_uuid.id[each.key].result
  value                      = each.key
  admin_consent_display_name = each.key
  admin_consent_description  = "Grants ${each.key} on behalf of the user"
}
