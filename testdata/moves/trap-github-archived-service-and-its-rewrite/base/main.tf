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
}

module "web" {
  source     = "./modules/gitops"
  repository = github_repository.storefront.name
}

module "pricing" {
  source     = "./modules/gitops"
  repository = github_repository.pricing.name
}
