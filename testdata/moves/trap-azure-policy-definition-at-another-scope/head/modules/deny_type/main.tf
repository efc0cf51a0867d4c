variable "name" {}

variable "title" {}

variable "type" {}

variable "management_group" {
  default = null
}

resource "azurerm_policy_definition" "this" {
  name                = var.name
  display_name        = var.title
  management_group_id = var.management_group
  policy_type         = "Custom"
  mode                = "All"
  policy_rule = jsonencode({
    "if" = {
      field  = "type"
      equals = var.type
    }
    then = {
      effect = "deny"
    }
  })
}
