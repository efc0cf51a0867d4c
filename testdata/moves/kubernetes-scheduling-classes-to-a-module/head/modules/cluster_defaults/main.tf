variable "priorities" {}

variable "disks" {}

resource "kubernetes_priority_class_v1" "this" {
  for_each = var.priorities
  metadata {
    name = each.key
  }
  value       = each.value.value
  description = each.value.about
}

resource "kubernetes_storage_class_v1" "this" {
  for_each = var.disks
  metadata {
    name = each.key
  }
  storage_provisioner    = "ebs.csi.aws.com"
  allow_volume_expansion = true
  parameters = {
    type = each.value
  }
}

resource "kubernetes_ingress_class_v1" "public" {
  metadata {
    name = "public"
  }
  spec {
    controller = "k8s.io/ingress-nginx"
  }
}
