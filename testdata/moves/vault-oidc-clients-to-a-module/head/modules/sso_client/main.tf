variable "name" {}

variable "redirects" {}

variable "key" {}

variable "groups" {}

resource "vault_identity_oidc_assignment" "allowed" {
  name      = "${var.name}-users"
  group_ids = var.groups
}

resource "vault_identity_oidc_client" "this" {
  name          = var.name
  key           = var.key
  assignments   = [vault_identity_oidc_assignment.allowed.name]
  redirect_uris = var.redirects
}
