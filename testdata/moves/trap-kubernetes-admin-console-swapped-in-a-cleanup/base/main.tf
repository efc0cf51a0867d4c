provider "kubernetes" {}

resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "grafana-admin"
    namespace = "tools"
  }
  data = {
    admin-user     = "admin"
    admin-password = random_password.admin.result
  }
}

resource "random_password" "pgadmin" {
  length  = 24
  special = false
}

resource "kubernetes_secret_v1" "pgadmin" {
  metadata {
    name      = "pgadmin-auth"
    namespace = "tools"
  }
  data = {
    password = random_password.pgadmin.result
  }
}

resource "kubernetes_persistent_volume_claim_v1" "pgadmin" {
  metadata {
    name      = "pgadmin-data"
    namespace = "tools"
  }
  wait_until_bound = false
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = {
        storage = "2Gi"
      }
    }
  }
}

resource "kubernetes_deployment_v1" "pgadmin" {
  metadata {
    name      = "pgadmin"
    namespace = "tools"
  }
  spec {
    replicas = 1
    selector {
      match_labels = {
        app = "pgadmin"
      }
    }
    template {
      metadata {
        labels = {
          app = "pgadmin"
        }
      }
      spec {
        container {
          name  = "app"
          image = "dpage/pgadmin4:9.2"
          env {
            name = "PGADMIN_DEFAULT_PASSWORD"
            value_from {
              secret_key_ref {
                name = kubernetes_secret_v1.pgadmin.metadata[0].name
                key  = "password"
              }
            }
          }
          volume_mount {
            name       = "data"
            mount_path = "/var/lib/pgadmin"
          }
        }
        volume {
          name = "data"
          persistent_volume_claim {
            claim_name = kubernetes_persistent_volume_claim_v1.pgadmin.metadata[0].name
          }
        }
      }
    }
  }
}
