provider "github" {
  owner = "acme"
}

resource "github_issue_label" "bug" {
  repository = "api"
  name       = "bug"
  color      = "d73a4a"
}

resource "random_password" "coverage_hook" {
  length  = 32
  special = false
}

resource "github_repository_webhook" "notify" {
  repository = "api"
  events     = ["push"]
  configuration {
    url          = "https://hooks.covermeter.example/github"
    content_type = "json"
    secret       = random_password.coverage_hook.result
  }
}
