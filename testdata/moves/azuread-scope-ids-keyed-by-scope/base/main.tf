provider "azuread" {}

locals {
  application = "/applications/5b0e7c42-91d3-4f6a-8c27-d4a1e9f30b68"
}

locals {
  scopes = ["Orders.Write", "Orders.Read"]
}

resource "random_uuid" "scope" {
  count = length(local.scopes)
}

resource "azuread_application_permission_scope" "api" {
  count                      = length(local.scopes)
  application_id             = local.application
  scope_id                   = random_uuid.scope[count.index].result
  value                      = local.scopes[count.index]
  admin_consent_display_name = local.scopes[count.index]
  admin_consent_description  = "Grants ${local.scopes[count.index]} on behalf of the user"
}
