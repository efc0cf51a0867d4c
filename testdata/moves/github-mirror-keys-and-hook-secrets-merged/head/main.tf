provider "github" {
  owner = "acme"
}

locals {
  repositories = toset(["firmware", "handbook"])
}

module "integration" {
  source     = "./modules/integration"
  for_each   = local.repositories
  repository = each.key
}
