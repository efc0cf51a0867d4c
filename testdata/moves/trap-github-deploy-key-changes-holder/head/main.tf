provider "github" {
  owner = "acme"
}

resource "github_repository_deploy_key" "licence_scanner" {
  repository = "sdk"
  title      = "read-only"
  read_only  = true
  key        = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIM4dZr8wQe2Yh6Nf1aUj9kPs3xVb7cLg5tOmE0iRyW2n"
}

resource "github_repository_webhook" "this" {
  for_each = {
    chat    = "https://chat.example.com/hooks/sdk"
    scanner = "https://scanner.example.org/events"
  }
  repository = "sdk"
  events     = ["push"]
  configuration {
    url          = each.value
    content_type = "json"
  }
}

resource "github_issue_label" "this" {
  for_each = {
    security = "b60205"
    licence  = "b60205"
  }
  repository = "sdk"
  name       = each.key
  color      = each.value
}
