variable "web_replicas" {}

resource "random_password" "xmpp" {
  for_each = toset(["jicofo", "jvb", "jibri"])
  length   = 24
  special  = false
}

resource "helm_release" "this" {
  name      = "meet"
  namespace = "meet"
  chart     = "./charts/meet"
  timeout   = 600
  values = [yamlencode({
    for part, secret in random_password.xmpp : part => {
      xmpp = {
        password = secret.result
      }
    }
    }), yamlencode({
    web = {
      replicaCount = var.web_replicas
    }
  })]
}
