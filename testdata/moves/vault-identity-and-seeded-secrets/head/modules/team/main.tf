variable "name" {}

resource "vault_identity_group" "this" {
  name     = var.name
  type     = "external"
  policies = ["default", var.name]
}

resource "vault_identity_group_alias" "oidc" {
  name           = "okta-${var.name}"
  mount_accessor = "auth_oidc_5c1e77b0"
  canonical_id   = vault_identity_group.this.id
}

resource "random_password" "break_glass" {
  length = 32
}

resource "vault_kv_secret_v2" "break_glass" {
  mount = "secret"
  name  = "${var.name}/break-glass"
  data_json = jsonencode({
    username = "root"
    password = random_password.break_glass.result
  })
}
