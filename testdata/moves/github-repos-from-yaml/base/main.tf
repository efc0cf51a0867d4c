provider "github" {
  owner = "acme"
}

resource "github_team" "developers" {
  name    = "Developers"
  privacy = "closed"
}

resource "github_repository" "api" {
  name       = "orders-api"
  visibility = "private"
}

resource "github_repository" "web" {
  name       = "storefront"
  visibility = "private"
}

resource "github_branch_protection" "api_main" {
  repository_id = github_repository.api.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 2
  }
}

resource "github_branch_protection" "web_main" {
  repository_id = github_repository.web.node_id
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 1
  }
}

resource "github_repository_webhook" "api_ci" {
  repository = github_repository.api.name
  events     = ["push"]
  configuration {
    url          = "https://ci.acme.example/hook"
    content_type = "json"
  }
}

resource "github_repository_webhook" "web_ci" {
  repository = github_repository.web.name
  events     = ["push", "pull_request"]
  configuration {
    url          = "https://ci.acme.example/hook"
    content_type = "json"
  }
}

resource "github_team_repository" "api_devs" {
  team_id    = github_team.developers.id
  repository = github_repository.api.name
  permission = "push"
}

resource "github_team_repository" "web_devs" {
  team_id    = github_team.developers.id
  repository = github_repository.web.name
  permission = "maintain"
}
