variable "mount" {}

variable "app" {}

resource "random_bytes" "hash_key" {
  length = 32
}

resource "random_bytes" "block_key" {
  length = 32
}

locals {
  keys = {
    hash_key  = random_bytes.hash_key.base64
    block_key = random_bytes.block_key.base64
  }
}

resource "vault_kv_secret_v2" "session" {
  mount = var.mount
  name  = "${var.app}/session"
  data_json = jsonencode(merge(local.keys, {
    max_age = "12h"
  }))
}

resource "vault_policy" "read_session" {
  name = var.app
  policy = jsonencode({
    path = {
      "${var.mount}/data/${var.app}/session" = {
        capabilities = ["read"]
      }
    }
  })
}
