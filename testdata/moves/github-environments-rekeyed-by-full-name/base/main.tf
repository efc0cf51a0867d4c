provider "github" {
  owner = "acme"
}

locals {
  envs = {
    stg = "staging"
    prd = "production"
  }
}

resource "github_repository_environment" "env" {
  for_each    = local.envs
  repository  = "storefront"
  environment = each.value
}

resource "random_password" "smoke" {
  for_each = local.envs
  length   = 40
  special  = false
}

resource "github_actions_environment_variable" "url" {
  for_each      = local.envs
  repository    = "storefront"
  environment   = github_repository_environment.env[each.key].environment
  variable_name = "APP_URL"
  value         = "https://${each.value}.shop.example.com"
}

resource "github_actions_environment_secret" "smoke" {
  for_each        = local.envs
  repository      = "storefront"
  environment     = github_repository_environment.env[each.key].environment
  secret_name     = "SMOKE_TEST_TOKEN"
  plaintext_value = random_password.smoke[each.key].result
}
