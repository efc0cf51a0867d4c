variable "name" {}

variable "ci" {}

variable "teams" {}

resource "github_repository" "this" {
  name                   = var.name
  visibility             = "private"
  delete_branch_on_merge = true
}

resource "github_branch_protection" "default" {
  repository_id = github_repository.this.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 2
  }
}

resource "github_repository_webhook" "ci" {
  count      = var.ci ? 1 : 0
  repository = github_repository.this.name
  events     = ["push", "pull_request"]
  configuration {
    url          = "https://ci.acme.example/hook"
    content_type = "json"
  }
}

resource "github_team_repository" "access" {
  for_each   = var.teams
  team_id    = each.value
  repository = github_repository.this.name
  permission = "push"
}
