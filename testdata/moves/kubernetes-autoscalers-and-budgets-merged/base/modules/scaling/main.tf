variable "workloads" {}

resource "kubernetes_horizontal_pod_autoscaler_v2" "this" {
  for_each = var.workloads
  metadata {
    name      = each.value.name
    namespace = each.value.namespace
  }
  spec {
    min_replicas = 2
    max_replicas = 10
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = each.value.name
    }
  }
}
