provider "github" {
  owner = "acme"
}

resource "github_repository" "app" {
  name       = "ledger"
  visibility = "private"
}

resource "tls_private_key" "travis" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "travis" {
  repository = github_repository.app.name
  title      = "CI checkout"
  key        = tls_private_key.travis.public_key_openssh
  read_only  = true
}

resource "github_repository_webhook" "travis" {
  repository = github_repository.app.name
  events     = ["push"]
  configuration {
    url          = "https://notify.travis.example"
    content_type = "json"
  }
}

resource "github_repository_webhook" "slack" {
  repository = github_repository.app.name
  events     = ["push"]
  configuration {
    url          = "https://hooks.slack.example/T01/B02"
    content_type = "json"
  }
}

resource "github_issue_label" "bug" {
  repository = github_repository.app.name
  name       = "bug"
  color      = "d73a4a"
}

resource "github_repository_collaborator" "contractor" {
  repository = github_repository.app.name
  username   = "mkowalski"
  permission = "push"
}

output "travis_checkout_key" {
  value     = tls_private_key.travis.private_key_openssh
  sensitive = true
}
