variable "path" {}

variable "host" {}

variable "kv_path" {}

variable "workloads" {}

resource "vault_auth_backend" "this" {
  type        = "kubernetes"
  path        = var.path
  description = "Workload logins"
}

resource "vault_kubernetes_auth_backend_config" "this" {
  backend         = vault_auth_backend.this.path
  kubernetes_host = var.host
}

resource "vault_policy" "workload" {
  for_each = var.workloads
  name     = "app-${basename(each.key)}"
  policy   = "path \"${var.kv_path}/data/${basename(each.key)}/*\" {capabilities = [\"read\"]}"
}

resource "vault_kubernetes_auth_backend_role" "workload" {
  for_each                         = var.workloads
  backend                          = vault_auth_backend.this.path
  role_name                        = basename(each.key)
  bound_service_account_names      = [basename(each.key)]
  bound_service_account_namespaces = [dirname(each.key)]
  token_policies                   = [vault_policy.workload[each.key].name]
  token_ttl                        = 1800
}
