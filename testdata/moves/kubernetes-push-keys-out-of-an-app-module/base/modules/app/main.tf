variable "namespace" {}

resource "random_password" "base" {
  length  = 64
  special = false
}

resource "random_password" "otp" {
  length  = 64
  special = false
}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = "social-env"
    namespace = var.namespace
  }
  data = {
    SECRET_KEY_BASE   = random_password.base.result
    OTP_SECRET        = random_password.otp.result
    VAPID_PRIVATE_KEY = tls_private_key.this.private_key_pem
    LOG_LEVEL         = "debug"
  }
}

resource "kubernetes_deployment_v1" "this" {
  metadata {
    name      = "worker"
    namespace = var.namespace
  }
  spec {
    replicas = 2
    selector {
      match_labels = {
        app = "worker"
      }
    }
    template {
      metadata {
        labels = {
          app = "worker"
        }
      }
      spec {
        container {
          name  = "worker"
          image = "registry.example.com/social:v4.2.9"
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.this.metadata[0].name
            }
          }
        }
      }
    }
  }
}
