provider "github" {
  owner = "acme"
}

resource "github_team" "developers" {
  name    = "Developers"
  privacy = "closed"
}

module "repo" {
  source   = "./modules/repo"
  for_each = yamldecode(file("${path.module}/repos.yaml"))
  name     = each.key
  ci       = each.value.ci
  teams = {
    developers = github_team.developers.id
  }
}
