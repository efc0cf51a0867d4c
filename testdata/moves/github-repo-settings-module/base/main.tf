provider "github" {
  owner = "acme"
}

locals {
  hooks = ["https://chat.example.com/hooks/api", "https://argocd.example.com/api/webhook"]
}

resource "github_issue_label" "bug" {
  repository = "api"
  name       = "bug"
  color      = "d73a4a"
}

resource "github_issue_label" "chore" {
  repository = "api"
  name       = "maintenance"
  color      = "cccccc"
}

resource "github_repository_webhook" "hooks" {
  count      = length(local.hooks)
  repository = "api"
  events     = ["push"]
  configuration {
    url          = local.hooks[count.index]
    content_type = "json"
  }
}

resource "github_actions_variable" "region" {
  repository    = "api"
  variable_name = "DEPLOY_REGION"
  value         = "eu-west"
}

resource "github_actions_variable" "registry" {
  repository    = "api"
  variable_name = "REGISTRY"
  value         = "registry.example.com"
}
