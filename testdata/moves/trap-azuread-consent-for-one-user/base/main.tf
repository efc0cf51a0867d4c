provider "azuread" {}

locals {
  graph    = "b19d498e-6687-4156-869a-2e8a95a9d659"
  calendar = "0c6f2d41-83aa-4e57-9b10-5d7e3c9a41f2"
  mail     = "e4a7b930-1c52-4f8d-a6e3-72b09d5c8e14"
}

resource "azuread_service_principal_delegated_permission_grant" "calendar" {
  service_principal_object_id          = local.calendar
  resource_service_principal_object_id = local.graph
  claim_values                         = ["openid", "Calendars.Read"]
}

resource "azuread_service_principal_delegated_permission_grant" "mail" {
  service_principal_object_id          = local.mail
  resource_service_principal_object_id = local.graph
  claim_values                         = ["openid", "Mail.Read"]
}
