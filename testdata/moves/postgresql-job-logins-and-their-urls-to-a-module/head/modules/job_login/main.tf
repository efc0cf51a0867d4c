variable "role" {}

resource "random_password" "this" {
  length  = 32
  special = false
}

resource "postgresql_role" "this" {
  name             = var.role
  login            = true
  password         = random_password.this.result
  connection_limit = 5
}

resource "kubernetes_secret_v1" "url" {
  metadata {
    name      = "${var.role}-db"
    namespace = "jobs"
  }
  data = {
    DATABASE_URL = format("postgres://%s:%s@db.example.com/app?sslmode=require&application_name=%s", var.role, random_password.this.result, var.role)
  }
}
