variable "policy" {}

variable "namespace" {}

resource "vault_policy" "this" {
  name   = "metrics-read"
  policy = var.policy
}

resource "vault_token" "prometheus" {
  display_name = "metrics"
  policies     = ["metrics-read"]
  period       = "768h"
  renewable    = true
  no_parent    = true
}

resource "kubernetes_secret_v1" "prometheus" {
  metadata {
    name      = "vault-scrape"
    namespace = var.namespace
  }
  data = {
    token = vault_token.prometheus.client_token
  }
}
