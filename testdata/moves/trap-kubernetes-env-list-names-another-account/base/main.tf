provider "kubernetes" {}

resource "random_password" "sync" {
  length  = 32
  special = false
}

resource "random_password" "web" {
  length  = 32
  special = false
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
        value = "contoso"
      }
      env {
        name  = "PASSWORD"
        value = random_password.sync.result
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
      image = "web:3"
      env {
        name  = "ACCOUNT"
        value = "web"
      }
      env {
        name  = "PASSWORD"
        value = random_password.web.result
      }
    }
  }
}
