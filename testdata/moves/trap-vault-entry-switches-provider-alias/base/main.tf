provider "vault" {
  alias     = "retail"
  namespace = "retail"
}

provider "vault" {
  alias     = "wholesale"
  namespace = "wholesale"
}

resource "random_password" "retail_checkout" {
  length  = 48
  special = false
}

resource "vault_kv_secret_v2" "checkout" {
  provider = vault.retail
  mount    = "apps"
  name     = "checkout"
  data_json = jsonencode({
    order_signing_key = random_password.retail_checkout.result
  })
}

resource "random_password" "intranet" {
  length  = 32
  special = false
}

resource "vault_kv_secret_v2" "intranet" {
  provider = vault.wholesale
  mount    = "apps"
  name     = "intranet"
  data_json = jsonencode({
    session_key = random_password.intranet.result
  })
}
