provider "kubernetes" {}

locals {
  environments = {
    stg = {
      namespace = "shop-staging"
      host      = "staging.shop.example"
    }
    qa = {
      namespace = "shop-qa"
      host      = "qa.shop.example"
    }
  }
}

module "env" {
  source    = "./modules/environment"
  for_each  = local.environments
  namespace = each.value.namespace
  host      = each.value.host
}
