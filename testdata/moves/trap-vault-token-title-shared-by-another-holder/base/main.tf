provider "vault" {}

provider "kubernetes" {}

locals {
  policy = "path \"sys/metrics\" {\n  capabilities = [\"read\"]\n}\n"
}

resource "vault_policy" "metrics" {
  name   = "metrics-read"
  policy = local.policy
}

resource "vault_token" "hosted_monitoring" {
  display_name = "metrics"
  policies     = ["metrics-read"]
  period       = "768h"
  renewable    = true
  no_parent    = true
}

resource "vault_kv_secret_v2" "vendor_handover" {
  mount = "partners"
  name  = "hosted-monitoring/vault-token"
  data_json = jsonencode({
    token = vault_token.hosted_monitoring.client_token
  })
}
