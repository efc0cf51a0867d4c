provider "helm" {}

resource "random_password" "console" {
  length  = 32
  special = false
}

resource "random_password" "postgres" {
  length  = 32
  special = false
}

resource "random_password" "session" {
  length  = 32
  special = false
}

resource "helm_release" "identity" {
  name      = "sso"
  namespace = "identity"
  chart     = "./charts/sso"
  version   = "1.5.0"
  values = [yamlencode({
    replicas = 3
    auth = {
      adminPassword = random_password.console.result
      cookieSecret  = random_password.session.result
    }
    database = {
      password = random_password.postgres.result
    }
  })]
}
