locals {
  environment = "staging"
}

module "search" {
  source      = "./modules/search"
  environment = local.environment
}

module "catalog" {
  source = "./modules/catalog"
}
