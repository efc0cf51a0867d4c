variable "name" {}

resource "github_repository_environment" "this" {
  repository  = "checkout"
  environment = var.name
}

resource "random_password" "token" {
  length  = 40
  special = false
}

resource "github_actions_environment_secret" "token" {
  repository      = "checkout"
  environment     = github_repository_environment.this.environment
  secret_name     = "DEPLOY_TOKEN"
  plaintext_value = random_password.token.result
}
