provider "azurerm" {
  features {}
}

locals {
  group = "rg-spoke-prod"
}

module "security" {
  source = "./modules/security"
  group  = local.group
  tiers  = ["web", "data"]
  ports  = ["443", "1433"]
}

module "routing" {
  source = "./modules/routing"
  group  = local.group
  tiers  = ["data", "web"]
}
