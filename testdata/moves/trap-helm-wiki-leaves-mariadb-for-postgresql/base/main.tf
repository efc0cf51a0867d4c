provider "helm" {}

provider "kubernetes" {}

resource "random_password" "mariadb" {
  length  = 32
  special = false
}

resource "kubernetes_persistent_volume_claim_v1" "mariadb" {
  metadata {
    name      = "wiki-mariadb-data"
    namespace = "wiki"
  }
  spec {
    access_modes = ["ReadWriteOnce"]
    resources {
      requests = {
        storage = "20Gi"
      }
    }
  }
}

resource "helm_release" "mariadb" {
  name      = "wiki-mariadb"
  namespace = "wiki"
  chart     = "./charts/mariadb"
  set = [{
    name  = "primary.persistence.existingClaim"
    value = kubernetes_persistent_volume_claim_v1.mariadb.metadata[0].name
  }]
  set_sensitive = [{
    name  = "auth.password"
    value = random_password.mariadb.result
  }]
}

resource "kubernetes_secret_v1" "database" {
  metadata {
    name      = "wiki-database"
    namespace = "wiki"
  }
  data = {
    DB_TYPE = "mariadb"
    DB_HOST = helm_release.mariadb.name
    DB_USER = "wiki"
    DB_PASS = random_password.mariadb.result
  }
}

resource "random_password" "session" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "session" {
  metadata {
    name      = "wiki-session"
    namespace = "wiki"
  }
  data = {
    SESSION_SECRET = random_password.session.result
  }
}
