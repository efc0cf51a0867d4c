provider "github" {
  owner = "acme"
}

locals {
  repos = toset(["api", "mobile", "web"])
}

resource "random_password" "chat_hook" {
  for_each = local.repos
  length   = 32
  special  = false
}

resource "github_repository_webhook" "chat" {
  for_each   = local.repos
  repository = each.key
  events     = ["pull_request", "release"]
  configuration {
    url          = "https://chat.example.com/hooks/github"
    content_type = "json"
    secret       = random_password.chat_hook[each.key].result
  }
}

resource "github_branch_protection" "default" {
  for_each      = local.repos
  repository_id = each.key
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 2
  }
}
