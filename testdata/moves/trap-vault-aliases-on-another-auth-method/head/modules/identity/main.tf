variable "ldap_accessor" {}

variable "cert_accessor" {}

resource "vault_policy" "bot" {
  name   = "release"
  policy = "path \"kv/data/release/*\" {capabilities = [\"read\"]}"
}

resource "vault_identity_entity" "bot" {
  name     = "release-bot"
  policies = [vault_policy.bot.name]
}

resource "vault_identity_entity_alias" "cert" {
  name           = "release-bot"
  canonical_id   = vault_identity_entity.bot.id
  mount_accessor = var.cert_accessor
}

resource "vault_identity_group" "operators" {
  name     = "operators"
  type     = "external"
  policies = ["operate", "audit-read"]
}

resource "vault_identity_group_alias" "ldap" {
  name           = "vault-operators"
  canonical_id   = vault_identity_group.operators.id
  mount_accessor = var.ldap_accessor
}
