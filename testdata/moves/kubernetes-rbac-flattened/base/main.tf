locals {
  viewers = {
    shop = ["support", "qa"]
    data = ["qa"]
  }
}

module "access" {
  source    = "./modules/access"
  for_each  = local.viewers
  namespace = each.key
  groups    = each.value
}

resource "kubernetes_priority_class_v1" "high" {
  metadata {
    name = "critical"
  }
  value = 100000
}
