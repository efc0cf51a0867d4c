provider "helm" {}

provider "kubernetes" {}

resource "kubernetes_namespace_v1" "monitoring" {
  metadata {
    name = "monitoring"
    labels = {
      team = "sre"
    }
  }
}

resource "random_password" "grafana_admin" {
  length  = 24
  special = false
}

resource "random_id" "grafana_secret_key" {
  byte_length = 20
}

resource "kubernetes_secret_v1" "grafana_admin" {
  metadata {
    name      = "grafana-admin"
    namespace = kubernetes_namespace_v1.monitoring.metadata[0].name
  }
  data = {
    admin-user     = "admin"
    admin-password = random_password.grafana_admin.result
  }
}

resource "helm_release" "monitoring" {
  name      = "monitoring"
  namespace = kubernetes_namespace_v1.monitoring.metadata[0].name
  chart     = "./charts/monitoring"
  timeout   = 600
  values = [yamlencode({
    prometheus = {
      retention = "30d"
    }
    grafana = {
      existingSecret = kubernetes_secret_v1.grafana_admin.metadata[0].name
      secretKey      = random_id.grafana_secret_key.hex
    }
  })]
}
