provider "github" {
  owner = "acme"
}

resource "github_repository_deploy_key" "docs_vendor" {
  repository = "sdk"
  title      = "read-only"
  read_only  = true
  key        = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIHq1v0m3cXk8Jt5uB2yWn7eRd4sLpA9fGzK6oTiVbC0x"
}

resource "github_repository_webhook" "chat" {
  repository = "sdk"
  events     = ["push"]
  configuration {
    url          = "https://chat.example.com/hooks/sdk"
    content_type = "json"
  }
}

resource "github_repository_webhook" "docs_vendor" {
  repository = "sdk"
  events     = ["push"]
  configuration {
    url          = "https://docs-vendor.example.net/build"
    content_type = "json"
  }
}

resource "github_issue_label" "security" {
  repository = "sdk"
  name       = "security"
  color      = "b60205"
}
