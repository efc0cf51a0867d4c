locals {
  teams = toset(["payments", "search"])
}

resource "vault_auth_backend" "machines" {
  type = "approle"
  path = "approle"
}

resource "vault_mount" "team" {
  for_each    = local.teams
  path        = "kv-${each.key}"
  type        = "kv"
  description = "Secrets of ${each.key}"
  options = {
    version = "2"
  }
}

resource "vault_policy" "team" {
  for_each = vault_mount.team
  name     = "${each.key}-read"
  policy   = "path \"${each.value.path}/*\" {capabilities = [\"read\", \"list\"]}"
}

resource "vault_approle_auth_backend_role" "pipeline" {
  for_each       = vault_policy.team
  backend        = vault_auth_backend.machines.path
  role_name      = "${each.key}-ci"
  token_policies = [each.value.name]
  token_ttl      = 900
}
