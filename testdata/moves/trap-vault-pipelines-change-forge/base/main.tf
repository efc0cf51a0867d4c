provider "vault" {}

locals {
  jobs = toset(["build", "deploy"])
}

resource "vault_jwt_auth_backend" "gitlab" {
  path               = "gitlab"
  description        = "CI logins"
  oidc_discovery_url = "https://gitlab.example.com"
  bound_issuer       = "https://gitlab.example.com"
}

resource "vault_policy" "gitlab" {
  for_each = local.jobs
  name     = "ci-${each.key}"
  policy   = "path \"ci/data/${each.key}/*\" {capabilities = [\"read\"]}"
}

resource "vault_jwt_auth_backend_role" "gitlab" {
  for_each        = local.jobs
  backend         = vault_jwt_auth_backend.gitlab.path
  role_name       = each.key
  role_type       = "jwt"
  user_claim      = "sub"
  bound_audiences = ["https://vault.example.com"]
  bound_claims = {
    project_path = "acme/shop"
  }
  token_policies = [vault_policy.gitlab[each.key].name]
  token_ttl      = 900
}
