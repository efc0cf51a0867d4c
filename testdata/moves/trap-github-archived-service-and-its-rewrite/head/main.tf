provider "github" {
  owner = "acme"
}

resource "github_repository" "storefront" {
  name       = "storefront"
  visibility = "private"
}

resource "github_repository" "pricing" {
  name       = "pricing"
  visibility = "private"
  archived   = true
}

resource "github_repository" "pricing_engine" {
  name       = "pricing-engine"
  visibility = "private"
}

module "storefront" {
  source     = "./modules/gitops"
  repository = github_repository.storefront.name
}

module "pricing_engine" {
  source     = "./modules/gitops"
  repository = github_repository.pricing_engine.name
}
