provider "kubernetes" {}

resource "random_password" "mailer_metrics" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "mailer" {
  metadata {
    name      = "mailer-env"
    namespace = "jobs"
  }
  data = {
    QUEUE         = "mail"
    METRICS_TOKEN = random_password.mailer_metrics.result
  }
}

resource "kubernetes_deployment_v1" "mailer" {
  metadata {
    name      = "mailer"
    namespace = "jobs"
  }
  spec {
    replicas = 2
    selector {
      match_labels = {
        app = "mailer"
      }
    }
    template {
      metadata {
        labels = {
          app = "mailer"
        }
      }
      spec {
        container {
          name  = "worker"
          image = "registry.example.com/worker:3.8.1"
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.mailer.metadata[0].name
            }
          }
        }
      }
    }
  }
}

resource "random_password" "thumbnailer_metrics" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "thumbnailer" {
  metadata {
    name      = "thumbnailer-env"
    namespace = "jobs"
  }
  data = {
    QUEUE         = "images"
    METRICS_TOKEN = random_password.thumbnailer_metrics.result
  }
}

resource "kubernetes_deployment_v1" "thumbnailer" {
  metadata {
    name      = "thumbnailer"
    namespace = "jobs"
  }
  spec {
    replicas = 3
    selector {
      match_labels = {
        app = "thumbnailer"
      }
    }
    template {
      metadata {
        labels = {
          app = "thumbnailer"
        }
      }
      spec {
        container {
          name  = "worker"
          image = "registry.example.com/worker:3.8.1"
          env_from {
            secret_ref {
              name = kubernetes_secret_v1.thumbnailer.metadata[0].name
            }
          }
        }
      }
    }
  }
}
