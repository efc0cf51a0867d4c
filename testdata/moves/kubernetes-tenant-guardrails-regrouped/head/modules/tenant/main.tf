variable "name" {}

variable "pods" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.name
    labels = {
      tenant = var.name
    }
  }
}

resource "kubernetes_resource_quota_v1" "compute" {
  metadata {
    name      = "compute"
    namespace = kubernetes_namespace_v1.this.id
  }
  spec {
    hard = {
      pods = var.pods
    }
  }
}

resource "kubernetes_service_account_v1" "deployer" {
  metadata {
    name      = "deployer"
    namespace = kubernetes_namespace_v1.this.id
  }
}
