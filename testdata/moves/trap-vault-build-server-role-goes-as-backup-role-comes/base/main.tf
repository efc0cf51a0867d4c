provider "vault" {}

resource "vault_auth_backend" "this" {
  type = "approle"
  path = "approle"
}

resource "vault_policy" "nomad" {
  name = "nomad"
  policy = jsonencode({
    path = {
      "kv/data/jobs/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_approle_auth_backend_role" "nomad" {
  backend        = vault_auth_backend.this.path
  role_name      = "nomad"
  token_policies = [vault_policy.nomad.name]
  token_ttl      = 3600
}

resource "vault_approle_auth_backend_role_secret_id" "nomad" {
  backend   = vault_auth_backend.this.path
  role_name = vault_approle_auth_backend_role.nomad.role_name
}

resource "vault_policy" "jenkins" {
  name = "jenkins"
  policy = jsonencode({
    path = {
      "kv/data/ci/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_approle_auth_backend_role" "jenkins" {
  backend        = vault_auth_backend.this.path
  role_name      = "jenkins"
  token_policies = [vault_policy.jenkins.name]
  token_ttl      = 3600
}

resource "vault_approle_auth_backend_role_secret_id" "jenkins" {
  backend   = vault_auth_backend.this.path
  role_name = vault_approle_auth_backend_role.jenkins.role_name
}
