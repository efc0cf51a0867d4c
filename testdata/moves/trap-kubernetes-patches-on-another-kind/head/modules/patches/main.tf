variable "namespace" {}

resource "kubernetes_annotations" "storage_class" {
  api_version = "storage.k8s.io/v1"
  kind        = "StorageClass"
  metadata {
    name = "gp2"
  }
  annotations = {
    "storageclass.kubernetes.io/is-default-class" = "false"
  }
  force = true
}

resource "kubernetes_annotations" "gateway_role" {
  api_version = "v1"
  kind        = "ServiceAccount"
  metadata {
    name      = "gateway"
    namespace = var.namespace
  }
  annotations = {
    "eks.amazonaws.com/role-arn" = "arn:aws:iam::482910375561:role/edge-gateway"
  }
}

resource "kubernetes_labels" "gateway_backup" {
  api_version = "v1"
  kind        = "ConfigMap"
  metadata {
    name      = "gateway"
    namespace = var.namespace
  }
  labels = {
    "velero.io/exclude-from-backup" = "true"
  }
}

resource "kubernetes_resource_quota_v1" "this" {
  metadata {
    name      = "compute"
    namespace = var.namespace
  }
  spec {
    hard = {
      pods = "60"
    }
  }
}
