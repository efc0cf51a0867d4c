provider "azuread" {}

module "daemon" {
  source = "./modules/application"
  for_each = {
    invoice-sync = "Finance"
    hr-export    = "People"
  }
  display_name = "svc-${each.key}"
  notes        = "Owned by ${each.value}"
}
