provider "azuread" {}

module "sign_in" {
  source = "./modules/sign_in"
  offices = {
    Headquarters = ["203.0.113.0/26", "192.0.2.32/28"]
    Depot        = ["198.51.100.8/29"]
  }
  policies = {
    mfa = {
      title   = "CA001 Require MFA away from headquarters"
      clients = "all"
      except  = "Headquarters"
      control = "mfa"
    }
    legacy = {
      title   = "CA002 Block legacy clients"
      clients = "other"
      except  = "Depot"
      control = "block"
    }
  }
}
