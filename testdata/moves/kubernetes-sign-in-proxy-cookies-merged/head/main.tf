provider "kubernetes" {}

locals {
  proxies = {
    grafana = "monitoring"
    kibana  = "logging"
    argo    = "workflows"
  }
  shared = {
    cookie-expire = "12h"
  }
}

resource "random_bytes" "cookie" {
  for_each = local.proxies
  length   = 32
}

resource "kubernetes_secret_v1" "proxy" {
  for_each = local.proxies
  metadata {
    name      = "oauth2-proxy"
    namespace = each.value
    labels = {
      "app.kubernetes.io/managed-by" = "terraform"
    }
  }
  data = merge(local.shared, {
    client-id     = each.key
    cookie-secret = random_bytes.cookie[each.key].base64
  })
}
