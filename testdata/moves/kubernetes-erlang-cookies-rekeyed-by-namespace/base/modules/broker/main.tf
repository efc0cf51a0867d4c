variable "namespace" {}

resource "random_string" "erlang" {
  length  = 40
  special = false
}

resource "kubernetes_secret_v1" "erlang" {
  metadata {
    name      = "broker-cookie"
    namespace = var.namespace
  }
  data = {
    cookie = random_string.erlang.result
  }
}
