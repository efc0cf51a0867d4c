resource "vault_policy" "billing" {
  name   = "svc-billing"
  policy = "path \"kv/data/billing/*\" {capabilities = [\"read\"]}"
}

resource "vault_policy" "mailer" {
  name   = "svc-mailer"
  policy = "path \"kv/data/mailer/*\" {capabilities = [\"read\"]}"
}

resource "vault_approle_auth_backend_role" "billing" {
  backend        = "approle"
  role_name      = "billing"
  token_policies = [vault_policy.billing.name]
  token_ttl      = 600
}

resource "vault_approle_auth_backend_role" "mailer" {
  backend        = "approle"
  role_name      = "mailer"
  token_policies = [vault_policy.mailer.name]
  token_ttl      = 900
}

resource "vault_approle_auth_backend_role_secret_id" "billing" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.billing.role_name
}

resource "vault_approle_auth_backend_role_secret_id" "mailer" {
  backend   = "approle"
  role_name = vault_approle_auth_backend_role.mailer.role_name
}
