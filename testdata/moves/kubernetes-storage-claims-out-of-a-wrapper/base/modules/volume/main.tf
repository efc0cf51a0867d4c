variable "namespace" {}

variable "size" {}

variable "class" {}

resource "kubernetes_persistent_volume_claim_v1" "this" {
  metadata {
    name      = "data"
    namespace = var.namespace
  }
  spec {
    access_modes       = ["ReadWriteOnce"]
    storage_class_name = var.class
    resources {
      requests = {
        storage = var.size
      }
    }
  }
}

resource "kubernetes_resource_quota_v1" "this" {
  metadata {
    name      = "storage"
    namespace = var.namespace
  }
  spec {
    hard = {
      "requests.storage" = "500Gi"
    }
  }
}
