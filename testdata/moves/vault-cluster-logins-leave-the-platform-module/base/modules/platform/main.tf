resource "vault_mount" "apps" {
  path = "apps"
  type = "kv"
  options = {
    version = "2"
  }
}

output "kv_path" {
  value = vault_mount.apps.path
}

variable "cluster_host" {}

variable "apps" {}

resource "vault_auth_backend" "kubernetes" {
  type = "kubernetes"
  path = "k8s-prod"
}

resource "vault_kubernetes_auth_backend_config" "kubernetes" {
  backend         = vault_auth_backend.kubernetes.path
  kubernetes_host = var.cluster_host
}

resource "vault_policy" "app" {
  for_each = var.apps
  name     = "app-${each.key}"
  policy   = "path \"${vault_mount.apps.path}/data/${each.key}/*\" {capabilities = [\"read\"]}"
}

resource "vault_kubernetes_auth_backend_role" "app" {
  for_each                         = var.apps
  backend                          = vault_auth_backend.kubernetes.path
  role_name                        = each.key
  bound_service_account_names      = [each.key]
  bound_service_account_namespaces = [each.value]
  token_policies                   = [vault_policy.app[each.key].name]
  token_ttl                        = 3600
}
