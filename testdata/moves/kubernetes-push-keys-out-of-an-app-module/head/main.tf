provider "kubernetes" {}

resource "random_password" "secret_key_base" {
  length  = 64
  special = false
}

resource "random_password" "otp_secret" {
  length  = 64
  special = false
}

resource "tls_private_key" "vapid" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "kubernetes_secret_v1" "social" {
  metadata {
    name      = "social-env"
    namespace = "social"
  }
  data = {
    SECRET_KEY_BASE   = random_password.secret_key_base.result
    OTP_SECRET        = random_password.otp_secret.result
    VAPID_PRIVATE_KEY = tls_private_key.vapid.private_key_pem
    LOG_LEVEL         = "info"
    DB_POOL           = "25"
  }
}

resource "kubernetes_deployment_v1" "worker" {
  metadata {
    name      = "worker"
    namespace = "social"
  }
  spec {
    replicas = 3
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
          image = "registry.example.com/social:v4.2.10"
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.social.metadata[0].name
            }
          }
        }
      }
    }
  }
}
