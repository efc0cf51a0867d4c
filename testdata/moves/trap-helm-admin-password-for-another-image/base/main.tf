provider "helm" {}

resource "random_password" "console" {
  length  = 24
  special = false
}

resource "random_password" "wiki" {
  length  = 24
  special = false
}

resource "helm_release" "console" {
  name        = "console"
  namespace   = "tools"
  chart       = "./charts/app"
  description = "Registry browser for developers"
  values = [yamlencode({
    image = "joxit/docker-registry-ui:2.5.7"
    auth = {
      password = random_password.console.result
    }
  })]
}

resource "helm_release" "wiki" {
  name      = "wiki"
  namespace = "tools"
  chart     = "./charts/app"
  values = [yamlencode({
    image = "requarks/wiki:2.5.303"
    auth = {
      password = random_password.wiki.result
    }
  })]
}
