provider "kubernetes" {}

locals {
  shops = {
    de = "shop-germany"
    fr = "shop-france"
    nl = "shop-netherlands"
  }
}

resource "kubernetes_namespace_v1" "shop" {
  for_each = local.shops
  metadata {
    name = each.value
  }
}

resource "kubernetes_config_map_v1" "features" {
  for_each = local.shops
  metadata {
    name      = "features"
    namespace = kubernetes_namespace_v1.shop[each.key].metadata[0].name
  }
  data = {
    LOCALE = each.key
  }
}

resource "kubernetes_service_account_v1" "web" {
  for_each = local.shops
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.shop[each.key].metadata[0].name
  }
}
