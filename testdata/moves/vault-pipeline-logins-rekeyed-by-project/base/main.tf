provider "vault" {}

locals {
  projects = {
    "412" = "storefront"
    "877" = "importer"
  }
}

resource "vault_ssh_secret_backend_role" "pipeline" {
  for_each                = local.projects
  backend                 = "ssh"
  name                    = each.value
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "deploy"
  ttl                     = "600"
}

resource "vault_policy" "pipeline" {
  for_each = local.projects
  name     = "ci-${each.value}"
  policy = jsonencode({
    path = {
      "ssh/sign/${each.value}" = {
        capabilities = ["update"]
      }
    }
  })
}

resource "vault_jwt_auth_backend_role" "pipeline" {
  for_each        = local.projects
  backend         = "gitlab"
  role_name       = each.value
  role_type       = "jwt"
  user_claim      = "project_path"
  bound_audiences = ["https://vault.example.com"]
  bound_claims = {
    project_id = each.key
  }
  token_policies = [vault_policy.pipeline[each.key].name]
  token_ttl      = 900
}
