resource "vault_identity_group" "dba" {
  name     = "databases"
  type     = "external"
  policies = ["databases"]
}

resource "vault_identity_group" "sec" {
  name     = "security"
  type     = "external"
  policies = ["security"]
}

resource "vault_identity_group_alias" "dba" {
  name           = "okta-databases"
  mount_accessor = "auth_oidc_5c1e77b0"
  canonical_id   = vault_identity_group.dba.id
}

resource "vault_identity_group_alias" "sec" {
  name           = "okta-security"
  mount_accessor = "auth_oidc_5c1e77b0"
  canonical_id   = vault_identity_group.sec.id
}

resource "random_password" "dba" {
  length = 32
}

resource "random_password" "sec" {
  length = 32
}

resource "vault_kv_secret_v2" "dba" {
  mount = "secret"
  name  = "databases/break-glass"
  data_json = jsonencode({
    username = "root"
    password = random_password.dba.result
  })
}

resource "vault_kv_secret_v2" "sec" {
  mount = "secret"
  name  = "security/break-glass"
  data_json = jsonencode({
    username = "root"
    password = random_password.sec.result
  })
}
