provider "vault" {
  alias     = "retail"
  namespace = "retail"
}

provider "vault" {
  alias     = "wholesale"
  namespace = "wholesale"
}

# Retail was sold with its namespace, and the buyer keeps its key. Wholesale opens a checkout of its own.
resource "random_password" "wholesale_checkout" {
  length  = 48
  special = false
}

resource "vault_kv_secret_v2" "checkout" {
  provider = vault.wholesale
  mount    = "apps"
  name     = "checkout"
  data_json = jsonencode({
    order_signing_key = random_password.wholesale_checkout.result
  })
}

resource "random_password" "intranet_session" {
  length  = 32
  special = false
}

resource "vault_kv_secret_v2" "intranet" {
  provider = vault.wholesale
  mount    = "apps"
  name     = "intranet"
  data_json = jsonencode({
    session_key = random_password.intranet_session.result
  })
}
