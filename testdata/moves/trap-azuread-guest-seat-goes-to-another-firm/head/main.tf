provider "azuread" {}

module "guests" {
  source     = "./modules/guests"
  group_name = "External collaborators"
  addresses = {
    auditor    = "audit@fabrikam.example"
    designer   = "studio@pixel.example"
    translator = "desk@lingua.example"
  }
}
