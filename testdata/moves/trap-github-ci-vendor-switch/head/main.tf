provider "github" {
  owner = "acme"
}

resource "github_repository" "app" {
  name       = "ledger"
  visibility = "private"
}

resource "tls_private_key" "buildkite" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "buildkite" {
  repository = github_repository.app.name
  title      = "CI checkout"
  key        = tls_private_key.buildkite.public_key_openssh
  read_only  = true
}

resource "github_repository_webhook" "this" {
  for_each = {
    buildkite = "https://webhook.buildkite.example/deliver/9f2"
    chat      = "https://hooks.slack.example/T01/B02"
  }
  repository = github_repository.app.name
  events     = ["push"]
  configuration {
    url          = each.value
    content_type = "json"
  }
}

resource "github_issue_label" "this" {
  for_each = {
    bug   = "d73a4a"
    chore = "cccccc"
  }
  repository = github_repository.app.name
  name       = each.key
  color      = each.value
}

resource "github_repository_collaborator" "external" {
  for_each   = toset(["anovak"])
  repository = github_repository.app.name
  username   = each.key
  permission = "push"
}

output "buildkite_checkout_key" {
  value     = tls_private_key.buildkite.private_key_openssh
  sensitive = true
}
