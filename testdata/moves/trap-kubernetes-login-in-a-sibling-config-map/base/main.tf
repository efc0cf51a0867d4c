provider "kubernetes" {}

resource "random_password" "upload" {
  length  = 32
  special = false
}

resource "random_password" "cookie" {
  length  = 32
  special = false
}

resource "kubernetes_config_map_v1" "upload" {
  metadata {
    name      = "upload"
    namespace = "exports"
  }
  data = {
    SFTP_HOST = "sftp.carrier.example"
    SFTP_USER = "acme-parcels"
  }
}

resource "kubernetes_secret_v1" "upload" {
  metadata {
    name      = "upload"
    namespace = "exports"
  }
  data = {
    SFTP_PASSWORD = random_password.upload.result
  }
}

resource "kubernetes_secret_v1" "web" {
  metadata {
    name      = "web"
    namespace = "exports"
  }
  data = {
    COOKIE_SECRET = random_password.cookie.result
  }
}
