provider "kubernetes" {}

resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "random_password" "backup" {
  length  = 40
  special = false
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "admin-login"
    namespace = "community"
  }
  data = {
    ADMIN_PASSWORD = random_password.admin.result
  }
}

resource "kubernetes_secret_v1" "backup" {
  metadata {
    name      = "backup"
    namespace = "community"
  }
  data = {
    TOKEN = random_password.backup.result
  }
}

resource "kubernetes_pod_v1" "wiki" {
  metadata {
    name      = "wiki"
    namespace = "community"
  }
  spec {
    container {
      name  = "app"
      image = "wiki:3"
      env_from {
        secret_ref {
          name = "admin-login"
        }
      }
    }
  }
}
