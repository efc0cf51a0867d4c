provider "github" {
  owner = "acme"
}

locals {
  repositories = toset(["firmware", "handbook"])
}

module "mirror" {
  source     = "./modules/mirror"
  for_each   = local.repositories
  repository = each.key
}

module "hook" {
  source     = "./modules/hook"
  for_each   = local.repositories
  repository = each.key
}
