provider "vault" {}

resource "vault_policy" "reader" {
  name   = "feed-reader"
  policy = "path \"feeds/data/*\" {capabilities = [\"read\"]}"
}

resource "random_password" "feed" {
  for_each = toset(["invoices", "tracking"])
  length   = 28
  special  = false
}

resource "vault_kv_secret_v2" "invoices" {
  mount = "feeds"
  name  = "invoices"
  data_json_wo = jsonencode({
    username = "ledgerline"
    password = random_password.feed["invoices"].result
  })
  data_json_wo_version = 1
}

resource "vault_kv_secret_v2" "tracking" {
  mount = "feeds"
  name  = "tracking"
  data_json_wo = jsonencode({
    username = "swiftparcel"
    password = random_password.feed["tracking"].result
  })
  data_json_wo_version = 2
}
