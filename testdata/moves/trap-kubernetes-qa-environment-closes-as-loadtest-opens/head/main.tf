provider "kubernetes" {}

locals {
  environments = {
    shop-staging  = "staging.shop.example"
    shop-loadtest = "loadtest.shop.example"
  }
}

module "env" {
  source    = "./modules/environment"
  for_each  = local.environments
  namespace = each.key
  host      = each.value
}
