provider "github" {
  owner = "acme"
}

resource "github_issue_label" "defect" {
  repository = "api"
  name       = "bug"
  color      = "d73a4a"
}

resource "random_password" "scanner_hook" {
  length  = 32
  special = false
}

resource "github_repository_webhook" "notify" {
  repository = "api"
  events     = ["push"]
  configuration {
    url          = "https://ingest.codeaudit.example/events"
    content_type = "json"
    secret       = random_password.scanner_hook.result
  }
}
