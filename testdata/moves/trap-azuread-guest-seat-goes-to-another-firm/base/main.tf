provider "azuread" {}

locals {
  guests = {
    auditor    = "audit@northwind.example"
    translator = "desk@lingua.example"
    designer   = "studio@pixel.example"
  }
}

resource "azuread_group" "guests" {
  display_name     = "External collaborators"
  security_enabled = true
}

resource "azuread_invitation" "guest" {
  for_each           = local.guests
  user_display_name  = "External ${each.key}"
  user_email_address = each.value
  redirect_url       = "https://portal.example.com"
}
