variable "resource" {}

variable "grants" {}

resource "azuread_service_principal_delegated_permission_grant" "this" {
  for_each                             = var.grants
  service_principal_object_id          = each.value.client
  resource_service_principal_object_id = var.resource
  claim_values                         = each.value.scopes
  user_object_id                       = try(each.value.user, null)
}
