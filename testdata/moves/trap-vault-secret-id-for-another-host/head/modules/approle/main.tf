variable "name" {}

variable "holder" {}

resource "vault_policy" "this" {
  name = var.name
  policy = jsonencode({
    path = {
      "kv/data/${var.name}/*" = {
        capabilities = ["read"]
      }
    }
  })
}

resource "vault_approle_auth_backend_role" "this" {
  backend        = "approle"
  role_name      = var.name
  token_policies = [vault_policy.this.name]
  token_ttl      = 600
}

resource "vault_approle_auth_backend_role_secret_id" "this" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.this.role_name
  cidr_list = ["${var.holder.address}/32"]
  metadata = jsonencode({
    host = var.holder.host
  })
}
