variable "namespace" {}

variable "name" {}

variable "max_replicas" {}

variable "min_replicas" {
  default = 2
}

resource "kubernetes_horizontal_pod_autoscaler_v2" "cpu" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      app = var.name
    }
  }
  spec {
    min_replicas = var.min_replicas
    max_replicas = var.max_replicas
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = var.name
    }
  }
}

resource "kubernetes_pod_disruption_budget_v1" "drain" {
  count = var.min_replicas > 1 ? 1 : 0
  metadata {
    name      = var.name
    namespace = var.namespace
  }
  spec {
    max_unavailable = "1"
    selector {
      match_labels = {
        app = var.name
      }
    }
  }
}
