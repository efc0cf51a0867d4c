variable "username" {}

variable "policies" {}

resource "random_password" "this" {
  length = 24
}

resource "vault_generic_endpoint" "user" {
  path                 = "auth/userpass/users/${var.username}"
  ignore_absent_fields = true
  data_json = jsonencode({
    password       = random_password.this.result
    token_policies = var.policies
    token_ttl      = "8h"
  })
}
