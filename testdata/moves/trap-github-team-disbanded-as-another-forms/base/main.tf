provider "github" {
  owner = "acme"
}

locals {
  teams = [{
    name         = "platform"
    description  = "Runs the clusters"
    members      = ["akim", "bnovak"]
    repositories = ["infra"]
    }, {
    name         = "growth"
    description  = "Sign-up experiments"
    members      = ["cdiaz", "eokafor"]
    repositories = ["web"]
  }]
}

module "team" {
  source       = "./modules/team"
  count        = length(local.teams)
  name         = local.teams[count.index].name
  description  = local.teams[count.index].description
  members      = local.teams[count.index].members
  repositories = local.teams[count.index].repositories
}
