provider "vault" {}

locals {
  jobs = toset(["build", "deploy"])
}

resource "vault_jwt_auth_backend" "ci" {
  path               = "github-actions"
  description        = "CI logins"
  oidc_discovery_url = "https://token.actions.githubusercontent.com"
  bound_issuer       = "https://token.actions.githubusercontent.com"
}

resource "vault_policy" "ci" {
  for_each = local.jobs
  name     = "ci-${each.key}"
  policy   = "path \"ci/data/${each.key}/*\" {capabilities = [\"read\"]}"
}

resource "vault_jwt_auth_backend_role" "ci" {
  for_each        = local.jobs
  backend         = vault_jwt_auth_backend.ci.path
  role_name       = each.key
  role_type       = "jwt"
  user_claim      = "sub"
  bound_audiences = ["https://vault.example.com"]
  bound_claims = {
    repository = "acme/shop"
  }
  token_policies = [vault_policy.ci[each.key].name]
  token_ttl      = 900
}
