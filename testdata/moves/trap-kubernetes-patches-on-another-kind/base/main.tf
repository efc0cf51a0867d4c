resource "kubernetes_annotations" "default_class" {
  api_version = "storage.k8s.io/v1"
  kind        = "StorageClass"
  metadata {
    name = "gp2"
  }
  annotations = {
    "storageclass.kubernetes.io/is-default-class" = "false"
  }
}

resource "kubernetes_annotations" "gateway_dns" {
  api_version = "v1"
  kind        = "Service"
  metadata {
    name      = "gateway"
    namespace = "edge"
  }
  annotations = {
    "external-dns.alpha.kubernetes.io/hostname" = "edge.example.com"
  }
}

resource "kubernetes_labels" "gateway_cost" {
  api_version = "apps/v1"
  kind        = "Deployment"
  metadata {
    name      = "gateway"
    namespace = "edge"
  }
  labels = {
    cost-center = "platform"
  }
}

resource "kubernetes_resource_quota_v1" "edge" {
  metadata {
    name      = "compute"
    namespace = "edge"
  }
  spec {
    hard = {
      pods = "40"
    }
  }
}
