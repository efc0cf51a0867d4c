provider "kubernetes" {}

provider "helm" {}

module "secrets" {
  source = "./modules/secrets"
  logins = ["admin", "database"]
}

resource "kubernetes_namespace_v1" "gitea" {
  metadata {
    name = "gitea"
    labels = {
      team = "platform"
    }
  }
}

resource "helm_release" "gitea" {
  name      = "gitea"
  namespace = kubernetes_namespace_v1.gitea.metadata[0].name
  chart     = "./charts/gitea"
  values = [yamlencode({
    admin = {
      password = module.secrets.passwords["admin"]
    }
    database = {
      password = module.secrets.passwords["database"]
    }
    security = {
      secretKey = module.secrets.secret_key
    }
  })]
}
