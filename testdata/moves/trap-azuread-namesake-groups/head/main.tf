resource "azuread_group" "department" {
  for_each         = toset(["Finance", "Legal"])
  display_name     = each.key
  security_enabled = true
}

resource "azuread_group" "procurement_approvers" {
  display_name     = "Approvers"
  description      = "May sign purchase orders in the procurement portal"
  security_enabled = true
  owners           = ["3e9c4f85-ad41-4f60-8253-80b1ad9e7f44"]
  members          = ["4fad5096-be52-4071-9364-91c2beaf8055"]
}
