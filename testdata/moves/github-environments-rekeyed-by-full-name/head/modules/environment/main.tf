variable "repository" {}

variable "name" {}

variable "wait" {}

variable "variables" {}

resource "github_repository_environment" "this" {
  repository  = var.repository
  environment = var.name
  wait_timer  = var.wait
}

resource "random_password" "smoke_test" {
  length  = 40
  special = false
}

resource "github_actions_environment_variable" "this" {
  for_each      = var.variables
  repository    = var.repository
  environment   = github_repository_environment.this.environment
  variable_name = each.key
  value         = each.value
}

resource "github_actions_environment_secret" "smoke_test" {
  repository      = var.repository
  environment     = github_repository_environment.this.environment
  secret_name     = "SMOKE_TEST_TOKEN"
  plaintext_value = random_password.smoke_test.result
}
