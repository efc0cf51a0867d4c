provider "azuread" {}

locals {
  application = "/applications/5b0e7c42-91d3-4f6a-8c27-d4a1e9f30b68"
}

module "scopes" {
  source      = "./modules/api_scopes"
  application = local.application
  scopes      = ["Orders.Read", "Orders.Refund", "Orders.Write"]
}
