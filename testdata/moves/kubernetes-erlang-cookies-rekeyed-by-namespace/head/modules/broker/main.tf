variable "namespace" {}

resource "random_string" "cookie" {
  length  = 40
  special = false
}

resource "kubernetes_secret_v1" "cookie" {
  metadata {
    name      = "broker-cookie"
    namespace = var.namespace
    labels = {
      app = "broker"
    }
  }
  data = {
    cookie = random_string.cookie.result
  }
}
