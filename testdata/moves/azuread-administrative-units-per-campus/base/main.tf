provider "azuread" {}

locals {
  staff = {
    registrar      = "2a7c91e4-5b30-4d86-9f12-e08b6c3d7a45"
    north_office   = "68f0d2b7-c419-4a53-8e6d-31a5f9c0b782"
    harbour_office = "d35b8a60-1e7f-4c92-a04b-7f2c6e91d538"
  }
}

resource "azuread_administrative_unit" "north" {
  display_name = "North campus"
}

resource "azuread_administrative_unit" "harbour" {
  display_name = "Harbour campus"
}

resource "azuread_administrative_unit_member" "north" {
  count                         = 2
  administrative_unit_object_id = azuread_administrative_unit.north.object_id
  member_object_id              = [local.staff.north_office, local.staff.registrar][count.index]
}

resource "azuread_administrative_unit_member" "harbour" {
  count                         = 2
  administrative_unit_object_id = azuread_administrative_unit.harbour.object_id
  member_object_id              = [local.staff.registrar, local.staff.harbour_office][count.index]
}
