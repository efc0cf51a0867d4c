provider "helm" {}

module "admin_secret" {
  source = "./modules/secret"
  length = 32
}

module "db_secret" {
  source = "./modules/secret"
  length = 32
}

module "cookie_secret" {
  source = "./modules/secret"
  length = 32
}

resource "helm_release" "sso" {
  name      = "sso"
  namespace = "identity"
  chart     = "./charts/sso"
  version   = "1.4.0"
  values = [yamlencode({
    replicas = 2
    auth = {
      adminPassword = module.admin_secret.value
      cookieSecret  = module.cookie_secret.value
    }
    database = {
      password = module.db_secret.value
    }
  })]
}
