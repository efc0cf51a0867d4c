provider "helm" {}

module "logins" {
  source = "./modules/logins"
  length = 24
}

resource "helm_release" "console" {
  name        = "console"
  namespace   = "tools"
  chart       = "./charts/app"
  description = "Database console for the data team"
  values = [yamlencode({
    image = "dpage/pgadmin4:9.2"
    auth = {
      password = module.logins.console
    }
  })]
}

resource "helm_release" "wiki" {
  name      = "wiki"
  namespace = "tools"
  chart     = "./charts/app"
  values = [yamlencode({
    image = "requarks/wiki:2.5.307"
    auth = {
      password = module.logins.wiki
    }
  })]
}
