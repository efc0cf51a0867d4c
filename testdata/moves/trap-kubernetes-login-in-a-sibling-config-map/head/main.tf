provider "kubernetes" {}

resource "random_password" "this" {
  for_each = toset(["cookie", "bank_upload"])
  length   = 32
  special  = false
}

resource "kubernetes_config_map_v1" "upload" {
  metadata {
    name      = "upload"
    namespace = "exports"
  }
  data = {
    SFTP_HOST = "files.bank.example"
    SFTP_USER = "acme-payroll"
  }
}

resource "kubernetes_secret_v1" "upload" {
  metadata {
    name      = "upload"
    namespace = "exports"
  }
  data = {
    SFTP_PASSWORD = random_password.this["bank_upload"].result
  }
}

resource "kubernetes_secret_v1" "web" {
  metadata {
    name      = "web"
    namespace = "exports"
  }
  data = {
    COOKIE_SECRET = random_password.this["cookie"].result
  }
}
