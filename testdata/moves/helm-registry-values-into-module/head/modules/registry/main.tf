variable "name" {}

variable "chart" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.name
    labels = {
      team = "platform"
    }
  }
}

resource "random_password" "this" {
  for_each = toset(["console", "postgres", "signing"])
  length   = 16
  special  = false
}

resource "helm_release" "this" {
  name      = var.name
  namespace = kubernetes_namespace_v1.this.metadata[0].name
  chart     = var.chart
  values = [yamlencode({
    harborAdminPassword = random_password.this["console"].result
    secretKey           = random_password.this["signing"].result
    database = {
      internal = {
        password = random_password.this["postgres"].result
      }
    }
  })]
}
