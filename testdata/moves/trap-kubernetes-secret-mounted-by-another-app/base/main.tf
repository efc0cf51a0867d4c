provider "kubernetes" {}

resource "random_password" "wiki_admin" {
  length  = 24
  special = false
}

resource "random_password" "smtp" {
  length  = 24
  special = false
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "app-admin"
    namespace = "community"
  }
  data = {
    ADMIN_PASSWORD = random_password.wiki_admin.result
  }
}

resource "kubernetes_secret_v1" "smtp" {
  metadata {
    name      = "mail-relay"
    namespace = "community"
  }
  data = {
    SMTP_PASSWORD = random_password.smtp.result
  }
}

resource "kubernetes_deployment_v1" "wiki" {
  metadata {
    name      = "wiki"
    namespace = "community"
  }
  spec {
    selector {
      match_labels = {
        app = "wiki"
      }
    }
    template {
      metadata {
        labels = {
          app = "wiki"
        }
      }
      spec {
        container {
          name  = "wiki"
          image = "registry.example.com/bookstack:24.5"
          env_from {
            secret_ref {
              name = "app-admin"
            }
          }
        }
      }
    }
  }
}
