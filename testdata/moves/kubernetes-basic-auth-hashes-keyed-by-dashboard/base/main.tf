provider "kubernetes" {}

resource "random_password" "prom_auth" {
  length  = 24
  special = false
}

resource "random_password" "alerts_auth" {
  length  = 24
  special = false
}

resource "kubernetes_secret_v1" "prom_auth" {
  metadata {
    name      = "prometheus-basic-auth"
    namespace = "monitoring"
  }
  data = {
    auth = "ops:${random_password.prom_auth.bcrypt_hash}"
  }
}

resource "kubernetes_secret_v1" "alerts_auth" {
  metadata {
    name      = "alertmanager-basic-auth"
    namespace = "monitoring"
  }
  data = {
    auth = "ops:${random_password.alerts_auth.bcrypt_hash}"
  }
}

output "logins" {
  value = {
    prometheus   = random_password.prom_auth.result
    alertmanager = random_password.alerts_auth.result
  }
  sensitive = true
}
