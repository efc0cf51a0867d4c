provider "azurerm" {
  features {}
}

locals {
  group = "rg-spoke-prod"
}

module "tier" {
  source = "./modules/tier"
  for_each = {
    web  = "443"
    data = "1433"
  }
  group = local.group
  name  = each.key
  port  = each.value
}
