variable "secret_name" {}

variable "deliver_to" {}

resource "kubernetes_cron_job_v1" "this" {
  metadata {
    name      = "payroll-export"
    namespace = "hr"
  }
  spec {
    schedule = "0 2 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            restart_policy = "Never"
            container {
              name  = "export"
              image = "registry.example.com/hr/export:1.8.0"
              args  = ["--deliver-to", var.deliver_to]
              env_from {
                secret_ref {
                  name = var.secret_name
                }
              }
            }
          }
        }
      }
    }
  }
}
