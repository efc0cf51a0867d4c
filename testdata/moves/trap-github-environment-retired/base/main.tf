provider "github" {
  owner = "acme"
}

resource "github_repository_environment" "prod" {
  repository  = "checkout"
  environment = "production"
}

resource "github_repository_environment" "qa" {
  repository  = "checkout"
  environment = "qa"
}

resource "random_password" "prod_token" {
  length  = 40
  special = false
}

resource "random_password" "token" {
  length  = 40
  special = false
}

resource "github_actions_environment_secret" "prod_token" {
  repository      = "checkout"
  environment     = github_repository_environment.prod.environment
  secret_name     = "DEPLOY_TOKEN"
  plaintext_value = random_password.prod_token.result
}

resource "github_actions_environment_secret" "token" {
  repository      = "checkout"
  environment     = github_repository_environment.qa.environment
  secret_name     = "DEPLOY_TOKEN"
  plaintext_value = random_password.token.result
}

resource "github_team" "qa" {
  name        = "QA"
  description = "May approve deployments"
}
