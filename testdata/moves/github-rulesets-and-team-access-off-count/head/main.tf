provider "github" {
  owner = "acme"
}

locals {
  repos = toset(["catalog", "checkout", "search", "storefront"])
}

resource "github_team" "developers" {
  name        = "developers"
  privacy     = "closed"
  description = "Everyone who works on the shop"
}

resource "github_team_repository" "developers" {
  for_each   = local.repos
  team_id    = github_team.developers.id
  repository = each.key
  permission = "push"
}

resource "github_repository_ruleset" "default_branch" {
  for_each    = local.repos
  name        = "default-branch"
  repository  = each.key
  target      = "branch"
  enforcement = "active"
  conditions {
    ref_name {
      include = ["~DEFAULT_BRANCH"]
      exclude = []
    }
  }
  rules {
    deletion         = true
    non_fast_forward = true
    pull_request {
      required_approving_review_count = 2
    }
  }
}
