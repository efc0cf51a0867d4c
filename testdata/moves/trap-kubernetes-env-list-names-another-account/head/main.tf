provider "kubernetes" {}

module "secrets" {
  source = "./modules/secrets"
  length = 32
}

resource "kubernetes_pod_v1" "sync" {
  metadata {
    name      = "sync"
    namespace = "jobs"
  }
  spec {
    container {
      name  = "app"
      image = "sync:3"
      env {
        name  = "ACCOUNT"
        value = "fabrikam"
      }
      env {
        name  = "PASSWORD"
        value = module.secrets.sync
      }
    }
  }
}

resource "kubernetes_pod_v1" "web" {
  metadata {
    name      = "web"
    namespace = "jobs"
  }
  spec {
    container {
      name  = "app"
      image = "web:4"
      env {
        name  = "ACCOUNT"
        value = "web"
      }
      env {
        name  = "PASSWORD"
        value = module.secrets.web
      }
    }
  }
}
