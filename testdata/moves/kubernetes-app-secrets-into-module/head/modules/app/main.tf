variable "name" {}

variable "namespace" {}

variable "settings" {}

variable "secrets" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.namespace
    labels = {
      "app.kubernetes.io/managed-by" = "terraform"
    }
  }
}

resource "kubernetes_service_account_v1" "this" {
  metadata {
    name      = var.name
    namespace = kubernetes_namespace_v1.this.id
  }
}

resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = var.name
    namespace = kubernetes_namespace_v1.this.id
  }
  data = var.settings
}

resource "random_password" "generated" {
  for_each = toset(var.secrets)
  length   = 48
}

resource "kubernetes_secret_v1" "generated" {
  metadata {
    name      = var.name
    namespace = kubernetes_namespace_v1.this.id
  }
  data = { for k, p in random_password.generated : k => p.result }
}
