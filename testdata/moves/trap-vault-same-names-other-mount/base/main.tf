resource "vault_policy" "web" {
  name   = "web"
  policy = "path \"kv/data/web\" {capabilities = [\"read\"]}"
}

resource "vault_policy" "worker" {
  name   = "worker"
  policy = "path \"kv/data/worker\" {capabilities = [\"read\"]}"
}

resource "vault_kubernetes_auth_backend_role" "web" {
  backend                          = "k8s-onprem"
  role_name                        = "web"
  bound_service_account_names      = ["web"]
  bound_service_account_namespaces = ["apps"]
  token_policies                   = ["web"]
}

resource "vault_kubernetes_auth_backend_role" "worker" {
  backend                          = "k8s-onprem"
  role_name                        = "worker"
  bound_service_account_names      = ["worker"]
  bound_service_account_namespaces = ["apps"]
  token_policies                   = ["worker"]
}

resource "vault_token" "nightly_import" {
  display_name = "terraform"
  policies     = ["importer"]
  period       = "24h"
  renewable    = true
}
