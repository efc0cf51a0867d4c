provider "kubernetes" {}

module "credentials" {
  source    = "./modules/credentials"
  namespace = "community"
}

resource "kubernetes_deployment_v1" "forum" {
  metadata {
    name      = "forum"
    namespace = "community"
  }
  spec {
    selector {
      match_labels = {
        app = "forum"
      }
    }
    template {
      metadata {
        labels = {
          app = "forum"
        }
      }
      spec {
        container {
          name  = "forum"
          image = "registry.example.com/flarum:1.8"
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
