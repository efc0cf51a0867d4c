provider "azuread" {}

locals {
  sites = ["lobby", "warehouse"]
}

module "kiosk" {
  source   = "./modules/kiosk"
  for_each = toset(local.sites)
  site     = each.key
}
