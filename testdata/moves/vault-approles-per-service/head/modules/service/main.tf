variable "name" {}

variable "ttl" {
  default = 900
}

resource "vault_policy" "this" {
  name   = "svc-${var.name}"
  policy = "path \"kv/data/${var.name}/*\" {capabilities = [\"read\"]}"
}

resource "vault_approle_auth_backend_role" "this" {
  backend        = "approle"
  role_name      = var.name
  token_policies = [vault_policy.this.name]
  token_ttl      = var.ttl
}

resource "vault_approle_auth_backend_role_secret_id" "login" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.this.role_name
}
