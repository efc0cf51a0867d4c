variable "name" {}

variable "queue" {}

variable "replicas" {}

variable "image" {}

variable "namespace" {
  default = "jobs"
}

resource "random_password" "metrics_token" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "env" {
  metadata {
    name      = "${var.name}-env"
    namespace = var.namespace
  }
  data = {
    QUEUE         = var.queue
    METRICS_TOKEN = random_password.metrics_token.result
  }
}

resource "kubernetes_deployment_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      "app.kubernetes.io/managed-by" = "terraform"
    }
  }
  spec {
    replicas = var.replicas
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
        container {
          name  = "worker"
          image = var.image
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.env.metadata[0].name
            }
          }
        }
      }
    }
  }
}
