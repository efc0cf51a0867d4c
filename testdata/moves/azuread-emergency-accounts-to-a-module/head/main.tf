provider "azuread" {}

module "emergency" {
  source = "./modules/emergency_account"
  for_each = {
    london = "emergency1"
    dublin = "emergency2"
  }
  login = each.value
  safe  = each.key
}
