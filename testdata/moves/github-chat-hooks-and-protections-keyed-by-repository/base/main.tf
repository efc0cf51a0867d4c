provider "github" {
  owner = "acme"
}

locals {
  repos = ["web", "api", "mobile"]
}

resource "random_password" "hook" {
  count   = length(local.repos)
  length  = 32
  special = false
}

resource "github_repository_webhook" "chat" {
  count      = length(local.repos)
  repository = local.repos[count.index]
  events     = ["pull_request"]
  configuration {
    url          = "https://chat.example.com/hooks/github"
    content_type = "json"
    secret       = random_password.hook[count.index].result
  }
}

resource "github_branch_protection" "main" {
  count         = length(local.repos)
  repository_id = local.repos[count.index]
  pattern       = "main"
  required_pull_request_reviews {
    required_approving_review_count = 1
  }
}
