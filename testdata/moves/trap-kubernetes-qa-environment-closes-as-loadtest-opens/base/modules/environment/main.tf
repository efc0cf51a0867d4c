variable "namespace" {}

variable "host" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.namespace
  }
}

resource "random_password" "session" {
  length  = 48
  special = false
}

resource "random_uuid" "installation" {}

resource "kubernetes_secret_v1" "app" {
  metadata {
    name      = "shop"
    namespace = kubernetes_namespace_v1.this.metadata[0].name
  }
  data = {
    SESSION_KEY = random_password.session.result
  }
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name      = "shop"
    namespace = kubernetes_namespace_v1.this.metadata[0].name
  }
  data = {
    PUBLIC_HOST     = var.host
    INSTALLATION_ID = random_uuid.installation.result
  }
}

resource "kubernetes_persistent_volume_claim_v1" "uploads" {
  metadata {
    name      = "uploads"
    namespace = kubernetes_namespace_v1.this.metadata[0].name
  }
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = {
        storage = "10Gi"
      }
    }
  }
}
