variable "name" {}

variable "namespace" {}

resource "kubernetes_service_account_v1" "app" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      team = "shop"
    }
  }
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    generate_name = "${var.name}-"
    namespace     = var.namespace
    labels = {
      team = "shop"
    }
  }
  data = {
    LOG_LEVEL = "debug"
  }
}

resource "kubernetes_deployment_v1" "app" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      team = "shop"
    }
  }
  spec {
    replicas = 2
    selector {
      match_labels = {
        app = var.name
      }
    }
    template {
      metadata {
        labels = {
          app = var.name
        }
      }
      spec {
        service_account_name = kubernetes_service_account_v1.app.metadata[0].name
        container {
          name  = "main"
          image = "registry.example.com/${var.name}:1.4"
          env_from {
            config_map_ref {
              name = kubernetes_config_map_v1.app.metadata[0].name
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_service_v1" "app" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      team = "shop"
    }
  }
  spec {
    selector = {
      app = var.name
    }
    port {
      port        = 80
      target_port = 8080
    }
  }
}

resource "kubernetes_role_binding_v1" "app" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      team = "shop"
    }
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = "view"
  }
  subject {
    kind      = "ServiceAccount"
    name      = var.name
    namespace = var.namespace
  }
}
