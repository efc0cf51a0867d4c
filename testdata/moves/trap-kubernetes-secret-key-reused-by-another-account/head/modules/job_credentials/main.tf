variable "name" {}

variable "namespace" {}

resource "random_password" "database" {
  length  = 32
  special = false
}

resource "random_password" "callback" {
  length  = 32
  special = false
}

resource "postgresql_role" "this" {
  name     = "${var.namespace}_loader"
  login    = true
  password = random_password.database.result
  roles    = ["${var.namespace}_write"]
}

resource "kubernetes_config_map_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
  }
  data = {
    PGUSER     = postgresql_role.this.name
    PGDATABASE = var.namespace
  }
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
  }
  data = {
    PGPASSWORD     = random_password.database.result
    CALLBACK_TOKEN = random_password.callback.result
  }
}
