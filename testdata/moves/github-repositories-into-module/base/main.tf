resource "github_team" "t" {
  name    = "Core Developers"
  privacy = "closed"
}

resource "github_team_membership" "m" {
  count    = 2
  team_id  = github_team.t.id
  username = ["Dev-One", "dev-two"][count.index]
}

resource "github_repository" "api" {
  name        = "shop-api"
  visibility  = "private"
  description = "API"
}

resource "github_branch_protection" "api" {
  repository_id = github_repository.api.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 1
  }
}

resource "github_team_repository" "api" {
  team_id    = github_team.t.id
  repository = github_repository.api.name
  permission = "push"
}

resource "github_repository_webhook" "api" {
  repository = github_repository.api.name
  events     = ["push"]
  configuration {
    url          = "https://ci.example.com/hook"
    content_type = "json"
  }
}

resource "github_repository_environment" "api" {
  repository  = github_repository.api.name
  environment = "production"
}

resource "github_actions_environment_variable" "api" {
  repository    = github_repository.api.name
  environment   = github_repository_environment.api.environment
  variable_name = "REPLICAS"
  value         = "2"
}

resource "github_repository" "web" {
  name        = "shop-web"
  visibility  = "private"
  description = "Site"
}

resource "github_branch_protection" "web" {
  repository_id = github_repository.web.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 1
  }
}

resource "github_team_repository" "web" {
  team_id    = github_team.t.id
  repository = github_repository.web.name
  permission = "push"
}

resource "github_repository_webhook" "web" {
  repository = github_repository.web.name
  events     = ["push"]
  configuration {
    url          = "https://ci.example.com/hook"
    content_type = "json"
  }
}

resource "github_repository_environment" "web" {
  repository  = github_repository.web.name
  environment = "production"
}

resource "github_actions_environment_variable" "web" {
  repository    = github_repository.web.name
  environment   = github_repository_environment.web.environment
  variable_name = "REPLICAS"
  value         = "2"
}
