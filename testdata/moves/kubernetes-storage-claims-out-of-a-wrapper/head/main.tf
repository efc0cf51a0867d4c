provider "kubernetes" {}

resource "kubernetes_storage_class_v1" "ssd" {
  metadata {
    name = "fast"
  }
  storage_provisioner = "ebs.csi.aws.com"
  parameters = {
    type = "gp3"
  }
}

module "volume" {
  source = "./modules/volume"
  for_each = {
    prometheus = "200Gi"
    loki       = "200Gi"
    tempo      = "100Gi"
  }
  namespace = each.key
  size      = each.value
  class     = kubernetes_storage_class_v1.ssd.metadata[0].name
}
