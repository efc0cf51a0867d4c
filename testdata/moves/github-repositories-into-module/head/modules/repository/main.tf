variable "name" {}

variable "team_id" {}

resource "github_repository" "this" {
  name        = var.name
  visibility  = "private"
  description = "Part of the shop"
}

resource "github_branch_protection" "this" {
  repository_id = github_repository.this.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 2
  }
}

resource "github_team_repository" "this" {
  team_id    = var.team_id
  repository = github_repository.this.name
  permission = "maintain"
}

resource "github_repository_webhook" "this" {
  repository = github_repository.this.name
  events     = ["push", "release"]
  configuration {
    url          = "https://ci.example.com/hook"
    content_type = "json"
  }
}

resource "github_repository_environment" "this" {
  repository  = github_repository.this.name
  environment = "production"
}

resource "github_actions_environment_variable" "this" {
  repository    = github_repository.this.name
  environment   = github_repository_environment.this.environment
  variable_name = "REPLICAS"
  value         = "4"
}
