variable "group_name" {}

variable "addresses" {}

resource "azuread_group" "this" {
  display_name     = var.group_name
  security_enabled = true
}

resource "azuread_invitation" "this" {
  for_each           = var.addresses
  user_display_name  = "External ${each.key}"
  user_email_address = each.value
  redirect_url       = "https://portal.example.com"
}
