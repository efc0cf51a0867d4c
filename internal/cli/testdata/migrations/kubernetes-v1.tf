# The older twins of these types use an API that Kubernetes no longer serves. The test splits them off instead.

resource "kubernetes_cron_job_v1" "report" {
  metadata {
    name = "report"
  }
  spec {
    schedule = "0 3 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            container {
              name  = "report"
              image = "api:1"
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_pod_disruption_budget_v1" "api" {
  metadata {
    name = "api"
  }
  spec {
    min_available = 1
    selector {
      match_labels = { app = "api" }
    }
  }
}
