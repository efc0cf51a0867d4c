variable "workloads" {}

resource "kubernetes_pod_disruption_budget_v1" "this" {
  for_each = var.workloads
  metadata {
    name      = each.value.name
    namespace = each.value.namespace
  }
  spec {
    max_unavailable = "1"
    selector {
      match_labels = {
        app = each.value.name
      }
    }
  }
}
