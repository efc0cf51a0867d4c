provider "github" {
  owner = "acme"
}

locals {
  teams = {
    platform = {
      description  = "Runs the clusters"
      members      = ["akim", "bnovak"]
      repositories = ["infra"]
    }
    security = {
      description  = "Application security reviews"
      members      = ["cdiaz", "fmoreau", "gsato"]
      repositories = ["web", "infra"]
    }
  }
}

module "team" {
  source       = "./modules/team"
  for_each     = local.teams
  name         = each.key
  description  = each.value.description
  members      = each.value.members
  repositories = each.value.repositories
}
