variable "class_name" {}

resource "kubernetes_storage_class_v1" "fast" {
  metadata {
    name = var.class_name
  }
  storage_provisioner = "ebs.csi.aws.com"
  parameters = {
    type = "gp3"
  }
}

module "metrics" {
  source    = "../volume"
  namespace = "prometheus"
  size      = "100Gi"
  class     = kubernetes_storage_class_v1.fast.metadata[0].name
}

module "logs" {
  source    = "../volume"
  namespace = "loki"
  size      = "200Gi"
  class     = kubernetes_storage_class_v1.fast.metadata[0].name
}
