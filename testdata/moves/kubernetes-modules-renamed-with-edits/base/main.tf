resource "kubernetes_namespace_v1" "ns" {
  metadata {
    name = "shop"
  }
}

module "frontend" {
  source    = "./modules/app"
  name      = "web"
  namespace = kubernetes_namespace_v1.ns.metadata[0].name
}

module "backend" {
  source    = "./modules/app"
  name      = "api"
  namespace = kubernetes_namespace_v1.ns.metadata[0].name
}
