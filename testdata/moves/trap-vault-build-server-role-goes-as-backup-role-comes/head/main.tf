provider "vault" {}

locals {
  machines = {
    nomad          = "kv/data/jobs/*"
    snapshot-agent = "sys/storage/raft/snapshot"
  }
}

resource "vault_auth_backend" "approle" {
  type = "approle"
  path = "approle"
}

resource "vault_policy" "machine" {
  for_each = local.machines
  name     = each.key
  policy = jsonencode({
    path = {
      (each.value) = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_approle_auth_backend_role" "machine" {
  for_each       = local.machines
  backend        = vault_auth_backend.approle.path
  role_name      = each.key
  token_policies = [vault_policy.machine[each.key].name]
  token_ttl      = 3600
}

resource "vault_approle_auth_backend_role_secret_id" "machine" {
  for_each  = local.machines
  backend   = vault_auth_backend.approle.path
  role_name = vault_approle_auth_backend_role.machine[each.key].role_name
}
