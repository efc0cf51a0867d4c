provider "kubernetes" {}

provider "helm" {}

resource "random_password" "pw1" {
  length  = 28
  special = false
}

resource "random_password" "pw2" {
  length  = 28
  special = false
}

resource "random_bytes" "sk" {
  length = 32
}

resource "kubernetes_namespace_v1" "scm" {
  metadata {
    name = "gitea"
  }
}

resource "helm_release" "scm" {
  name      = "gitea"
  namespace = kubernetes_namespace_v1.scm.metadata[0].name
  chart     = "./charts/gitea"
  set_sensitive = [{
    name  = "admin.password"
    value = random_password.pw1.result
    }, {
    name  = "database.password"
    value = random_password.pw2.result
    }, {
    name  = "security.secretKey"
    value = random_bytes.sk.hex
  }]
}
