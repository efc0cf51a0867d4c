resource "kubernetes_namespace_v1" "shop" {
  metadata {
    name = "shop"
    labels = {
      tier = "gold"
    }
  }
}

module "workload" {
  source    = "./modules/workload"
  for_each  = toset(["web", "api"])
  name      = each.key
  namespace = kubernetes_namespace_v1.shop.id
}
