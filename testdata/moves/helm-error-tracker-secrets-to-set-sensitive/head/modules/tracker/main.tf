variable "admin_email" {}

variable "workers" {}

resource "random_password" "secret_key" {
  length  = 50
  special = false
}

resource "random_password" "admin" {
  length  = 50
  special = false
}

resource "helm_release" "this" {
  name      = "tracker"
  namespace = "errors"
  chart     = "./charts/tracker"
  values = [yamlencode({
    user = {
      email = var.admin_email
    }
    worker = {
      replicas = var.workers
    }
  })]
  set_sensitive = [{
    name  = "system.secretKey"
    value = random_password.secret_key.result
    }, {
    name  = "user.password"
    value = random_password.admin.result
  }]
}
