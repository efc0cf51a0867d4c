provider "vault" {}

resource "vault_policy" "deploy" {
  name = "deploy"
  policy = jsonencode({
    path = {
      "kv/data/deploy/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_policy" "backup" {
  name = "backup"
  policy = jsonencode({
    path = {
      "kv/data/backup/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_approle_auth_backend_role" "deploy" {
  backend        = "approle"
  role_name      = "deploy"
  token_policies = [vault_policy.deploy.name]
  token_ttl      = 900
}

resource "vault_approle_auth_backend_role" "backup" {
  backend        = "approle"
  role_name      = "backup"
  token_policies = [vault_policy.backup.name]
  token_ttl      = 900
}

resource "vault_approle_auth_backend_role_secret_id" "deploy" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.deploy.role_name
  cidr_list = ["10.20.4.11/32"]
  metadata = jsonencode({
    host = "jenkins-01"
  })
}

resource "vault_approle_auth_backend_role_secret_id" "backup" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.backup.role_name
  cidr_list = ["10.20.9.5/32"]
  metadata = jsonencode({
    host = "backup-01"
  })
}
