variable "retention" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = "monitoring"
  }
}

resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "random_id" "secret" {
  byte_length = 20
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "grafana-admin"
    namespace = kubernetes_namespace_v1.this.metadata[0].name
  }
  data = {
    admin-user     = "admin"
    admin-password = random_password.admin.result
  }
}

resource "helm_release" "this" {
  name      = "monitoring"
  namespace = kubernetes_namespace_v1.this.metadata[0].name
  chart     = "./charts/monitoring"
  values = [yamlencode({
    prometheus = {
      retention = var.retention
    }
    grafana = {
      existingSecret = kubernetes_secret_v1.admin.metadata[0].name
      secretKey      = random_id.secret.hex
    }
  })]
}
