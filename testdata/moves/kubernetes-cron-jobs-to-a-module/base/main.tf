provider "kubernetes" {}

resource "random_password" "sitemap" {
  length  = 40
  special = false
}

resource "random_password" "dunning" {
  length  = 40
  special = false
}

resource "kubernetes_service_account_v1" "sitemap" {
  metadata {
    name      = "build-sitemap"
    namespace = "batch"
  }
}

resource "kubernetes_service_account_v1" "dunning" {
  metadata {
    name      = "send-reminders"
    namespace = "batch"
  }
}

resource "kubernetes_secret_v1" "sitemap" {
  metadata {
    name      = "build-sitemap"
    namespace = "batch"
  }
  data = {
    API_TOKEN = random_password.sitemap.result
  }
}

resource "kubernetes_secret_v1" "dunning" {
  metadata {
    name      = "send-reminders"
    namespace = "batch"
  }
  data = {
    API_TOKEN = random_password.dunning.result
  }
}

resource "kubernetes_cron_job_v1" "sitemap" {
  metadata {
    name      = "build-sitemap"
    namespace = "batch"
  }
  spec {
    schedule = "0 3 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            service_account_name = "build-sitemap"
            restart_policy       = "Never"
            container {
              name  = "job"
              image = "registry.example.com/sitemap:2.4"
              env_from {
                secret_ref {
                  name = "build-sitemap"
                }
              }
            }
          }
        }
      }
    }
  }
}

resource "kubernetes_cron_job_v1" "dunning" {
  metadata {
    name      = "send-reminders"
    namespace = "batch"
  }
  spec {
    schedule = "0 8 * * *"
    job_template {
      metadata {}
      spec {
        template {
          metadata {}
          spec {
            service_account_name = "send-reminders"
            restart_policy       = "Never"
            container {
              name  = "job"
              image = "registry.example.com/dunning:1.9"
              env_from {
                secret_ref {
                  name = "send-reminders"
                }
              }
            }
          }
        }
      }
    }
  }
}
