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
