variable "name" {}

resource "kubernetes_namespace_v1" "this" {
  metadata {
    name = var.name
  }
}

resource "random_password" "db" {
  length  = 20
  special = false
}

resource "kubernetes_secret_v1" "db" {
  metadata {
    name      = "db"
    namespace = kubernetes_namespace_v1.this.id
  }
  data = {
    password = random_password.db.result
  }
}

resource "kubernetes_config_map_v1" "flags" {
  metadata {
    name      = "flags"
    namespace = kubernetes_namespace_v1.this.id
  }
  data = {
    SEED_DATA = "true"
  }
}
