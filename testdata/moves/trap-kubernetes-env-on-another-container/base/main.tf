provider "kubernetes" {}

resource "kubernetes_env" "cni_logging" {
  api_version = "apps/v1"
  kind        = "DaemonSet"
  container   = "aws-node"
  metadata {
    name      = "aws-node"
    namespace = "kube-system"
  }
  env {
    name  = "AWS_VPC_K8S_CNI_LOGLEVEL"
    value = "DEBUG"
  }
}

resource "kubernetes_env" "ebs_proxy" {
  api_version = "apps/v1"
  kind        = "Deployment"
  container   = "ebs-plugin"
  metadata {
    name      = "ebs-csi-controller"
    namespace = "kube-system"
  }
  env {
    name  = "HTTPS_PROXY"
    value = "http://proxy.example.com:3128"
  }
}

resource "kubernetes_priority_class_v1" "addons" {
  metadata {
    name = "addons"
  }
  value = 100000
}

resource "kubernetes_storage_class_v1" "gp3" {
  metadata {
    name = "gp3"
  }
  storage_provisioner = "ebs.csi.aws.com"
  parameters = {
    type = "gp3"
  }
}
