variable "namespace" {}

variable "locale" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.namespace
  }
}

resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "features"
    namespace = kubernetes_namespace_v1.this.id
  }
  data = {
    LOCALE     = var.locale
    GIFT_CARDS = "true"
  }
}

resource "kubernetes_service_account_v1" "this" {
  metadata {
    name      = "web"
    namespace = kubernetes_namespace_v1.this.id
  }
}
