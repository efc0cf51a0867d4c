provider "github" {
  owner = "acme"
}

locals {
  repos = ["storefront", "checkout", "catalog"]
}

resource "github_team" "devs" {
  name        = "developers"
  privacy     = "closed"
  description = "Devs"
}

resource "github_team_repository" "devs" {
  count      = length(local.repos)
  team_id    = github_team.devs.id
  repository = local.repos[count.index]
  permission = "push"
}

resource "github_repository_ruleset" "main" {
  count       = length(local.repos)
  name        = "default-branch"
  repository  = local.repos[count.index]
  target      = "branch"
  enforcement = "active"
  conditions {
    ref_name {
      include = ["~DEFAULT_BRANCH"]
      exclude = []
    }
  }
  rules {
    deletion = true
    pull_request {
      required_approving_review_count = 1
    }
  }
}
