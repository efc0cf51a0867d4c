resource "vault_policy" "app" {
  for_each = toset(["web", "worker"])
  name     = each.key
  policy   = "path \"kv/data/${each.key}\" {capabilities = [\"read\"]}"
}

resource "vault_kubernetes_auth_backend_role" "app" {
  for_each                         = vault_policy.app
  backend                          = "k8s-cloud"
  role_name                        = each.key
  bound_service_account_names      = [each.key]
  bound_service_account_namespaces = ["apps"]
  token_policies                   = [each.value.name]
}

resource "vault_token" "snapshot_agent" {
  display_name = "terraform"
  policies     = ["raft-snapshot"]
  period       = "24h"
  renewable    = true
}
