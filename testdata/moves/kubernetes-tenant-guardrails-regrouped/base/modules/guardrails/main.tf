variable "namespaces" {}

resource "kubernetes_resource_quota_v1" "this" {
  count = length(var.namespaces)
  metadata {
    name      = "compute"
    namespace = var.namespaces[count.index]
  }
  spec {
    hard = {
      pods = "20"
    }
  }
}

resource "kubernetes_service_account_v1" "this" {
  count = length(var.namespaces)
  metadata {
    name      = "deployer"
    namespace = var.namespaces[count.index]
  }
}
