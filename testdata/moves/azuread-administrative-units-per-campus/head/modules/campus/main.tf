variable "title" {}

variable "about" {}

variable "members" {}

resource "azuread_administrative_unit" "this" {
  display_name = var.title
  description  = var.about
}

resource "azuread_administrative_unit_member" "this" {
  for_each                      = var.members
  administrative_unit_object_id = azuread_administrative_unit.this.object_id
  member_object_id              = each.value
}
