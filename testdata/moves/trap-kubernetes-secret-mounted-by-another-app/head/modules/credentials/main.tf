variable "namespace" {}

resource "random_password" "forum_admin" {
  length  = 24
  special = false
}

resource "random_password" "mail_relay" {
  length  = 24
  special = false
}

resource "kubernetes_secret_v1" "admin" {
  metadata {
    name      = "app-admin"
    namespace = var.namespace
  }
  data = {
    ADMIN_PASSWORD = random_password.forum_admin.result
  }
}

resource "kubernetes_secret_v1" "mail_relay" {
  metadata {
    name      = "mail-relay"
    namespace = var.namespace
  }
  data = {
    SMTP_PASSWORD = random_password.mail_relay.result
  }
}
