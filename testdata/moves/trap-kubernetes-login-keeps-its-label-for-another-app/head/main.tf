provider "kubernetes" {}

module "credentials" {
  source = "./modules/credentials"
  length = 24
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "admin-login"
    namespace = "community"
  }
  data = {
    ADMIN_PASSWORD = module.credentials.admin
  }
}

resource "kubernetes_secret_v1" "backup" {
  metadata {
    name      = "backup"
    namespace = "community"
  }
  data = {
    TOKEN = module.credentials.backup
  }
}

resource "kubernetes_pod_v1" "forum" {
  metadata {
    name      = "forum"
    namespace = "community"
  }
  spec {
    container {
      name  = "app"
      image = "forum:1"
      env_from {
        secret_ref {
          name = "admin-login"
        }
      }
    }
  }
}
