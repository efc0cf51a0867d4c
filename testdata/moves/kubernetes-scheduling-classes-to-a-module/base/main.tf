provider "kubernetes" {}

resource "kubernetes_priority_class_v1" "high" {
  metadata {
    name = "customer-facing"
  }
  value       = 100000
  description = "Serves traffic"
}

resource "kubernetes_priority_class_v1" "low" {
  metadata {
    name = "batch"
  }
  value       = 100
  description = "May be evicted"
}

resource "kubernetes_storage_class_v1" "ssd" {
  metadata {
    name = "fast"
  }
  storage_provisioner = "ebs.csi.aws.com"
  parameters = {
    type = "gp3"
  }
}

resource "kubernetes_storage_class_v1" "hdd" {
  metadata {
    name = "bulk"
  }
  storage_provisioner    = "ebs.csi.aws.com"
  allow_volume_expansion = false
  parameters = {
    type = "st1"
  }
}

resource "kubernetes_ingress_class_v1" "nginx" {
  metadata {
    name = "public"
  }
  spec {
    controller = "k8s.io/ingress-nginx"
  }
}
