variable "proxy" {}

resource "kubernetes_env" "cni" {
  api_version    = "apps/v1"
  kind           = "DaemonSet"
  init_container = "aws-vpc-cni-init"
  metadata {
    name      = "aws-node"
    namespace = "kube-system"
  }
  env {
    name  = "DISABLE_TCP_EARLY_DEMUX"
    value = "true"
  }
}

resource "kubernetes_env" "ebs_controller" {
  api_version = "apps/v1"
  kind        = "Deployment"
  container   = "ebs-plugin"
  metadata {
    name      = "ebs-csi-controller"
    namespace = "kube-system"
  }
  env {
    name  = "HTTPS_PROXY"
    value = var.proxy
  }
}

resource "kubernetes_priority_class_v1" "this" {
  metadata {
    name = "addons"
  }
  value       = 100000
  description = "Cluster add-ons"
}

resource "kubernetes_storage_class_v1" "default" {
  metadata {
    name = "gp3"
  }
  storage_provisioner = "ebs.csi.aws.com"
  parameters = {
    type = "gp3"
  }
}
