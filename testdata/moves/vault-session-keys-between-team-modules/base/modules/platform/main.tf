variable "mount" {}

resource "random_bytes" "gateway_key" {
  length = 32
}

resource "vault_kv_secret_v2" "gateway" {
  mount = var.mount
  name  = "gateway/signing"
  data_json = jsonencode({
    key = random_bytes.gateway_key.base64
  })
}

resource "random_bytes" "storefront_hash_key" {
  length = 32
}

resource "random_bytes" "storefront_block_key" {
  length = 32
}

resource "vault_kv_secret_v2" "storefront_session" {
  mount = var.mount
  name  = "storefront/session"
  data_json = jsonencode({
    hash_key  = random_bytes.storefront_hash_key.base64
    block_key = random_bytes.storefront_block_key.base64
  })
}

resource "vault_policy" "storefront" {
  name = "storefront"
  policy = jsonencode({
    path = {
      "${var.mount}/data/storefront/session" = {
        capabilities = ["read"]
      }
    }
  })
}
