provider "helm" {}

provider "kubernetes" {}

# The next major release of the wiki supports only PostgreSQL. Pages are loaded from an export.
resource "random_password" "postgresql" {
  length  = 32
  special = false
}

resource "kubernetes_persistent_volume_claim_v1" "postgresql" {
  metadata {
    name      = "wiki-postgresql-data"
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

resource "helm_release" "postgresql" {
  name      = "wiki-postgresql"
  namespace = "wiki"
  chart     = "./charts/postgresql"
  set = [{
    name  = "primary.persistence.existingClaim"
    value = kubernetes_persistent_volume_claim_v1.postgresql.metadata[0].name
  }]
  set_sensitive = [{
    name  = "auth.password"
    value = random_password.postgresql.result
  }]
}

resource "kubernetes_secret_v1" "database" {
  metadata {
    name      = "wiki-database"
    namespace = "wiki"
  }
  data = {
    DB_TYPE = "postgres"
    DB_HOST = helm_release.postgresql.name
    DB_USER = "wiki"
    DB_PASS = random_password.postgresql.result
  }
}

resource "random_password" "wiki_session" {
  length  = 32
  special = false
}

resource "kubernetes_secret_v1" "session" {
  metadata {
    name      = "wiki-session"
    namespace = "wiki"
  }
  data = {
    SESSION_SECRET = random_password.wiki_session.result
  }
}
