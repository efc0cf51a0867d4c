provider "helm" {}

resource "random_password" "tracker_secret_key" {
  length  = 50
  special = false
}

resource "random_password" "tracker_admin" {
  length  = 50
  special = false
}

resource "helm_release" "tracker" {
  name      = "tracker"
  namespace = "errors"
  chart     = "./charts/tracker"
  values = [yamlencode({
    system = {
      secretKey = random_password.tracker_secret_key.result
    }
    user = {
      email    = "ops@acme.example"
      password = random_password.tracker_admin.result
    }
    worker = {
      replicas = 2
    }
  })]
}
