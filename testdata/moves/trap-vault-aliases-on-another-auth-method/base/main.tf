provider "vault" {}

resource "vault_auth_backend" "ldap" {
  type = "ldap"
  path = "ldap"
}

resource "vault_auth_backend" "userpass" {
  type = "userpass"
  path = "userpass"
}

resource "vault_auth_backend" "cert" {
  type = "cert"
  path = "cert"
}

resource "vault_policy" "release" {
  name   = "release"
  policy = "path \"kv/data/release/*\" {capabilities = [\"read\"]}"
}

resource "vault_identity_entity" "release_bot" {
  name     = "release-bot"
  policies = [vault_policy.release.name]
}

resource "vault_identity_entity_alias" "release_bot_userpass" {
  name           = "release-bot"
  canonical_id   = vault_identity_entity.release_bot.id
  mount_accessor = vault_auth_backend.userpass.accessor
}

resource "vault_identity_group" "operators" {
  name     = "operators"
  type     = "external"
  policies = ["operate"]
}

resource "vault_identity_group_alias" "operators" {
  name           = "vault-operators"
  canonical_id   = vault_identity_group.operators.id
  mount_accessor = vault_auth_backend.ldap.accessor
}
