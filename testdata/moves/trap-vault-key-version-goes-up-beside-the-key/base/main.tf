provider "vault" {}

resource "random_bytes" "download" {
  length = 32
}

resource "random_bytes" "unsubscribe" {
  length = 32
}

resource "vault_kv_secret_v2" "download" {
  mount = "apps"
  name  = "links/download"
  data_json = jsonencode({
    version = 3
    key     = random_bytes.download.base64
  })
}

resource "vault_kv_secret_v2" "unsubscribe" {
  mount = "apps"
  name  = "links/unsubscribe"
  data_json = jsonencode({
    version = 1
    key     = random_bytes.unsubscribe.base64
  })
}
