variable "name" {}

variable "image" {}

variable "schedule" {}

variable "namespace" {
  default = "batch"
}

resource "random_password" "token" {
  length  = 40
  special = false
}

resource "kubernetes_service_account_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
  }
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
  }
  data = {
    API_TOKEN = random_password.token.result
  }
}

resource "kubernetes_cron_job_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
  }
  spec {
    schedule           = var.schedule
    concurrency_policy = "Forbid"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            service_account_name = kubernetes_service_account_v1.this.metadata[0].name
            restart_policy       = "Never"
            container {
              name  = "job"
              image = "registry.example.com/${var.image}"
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
  }
}
