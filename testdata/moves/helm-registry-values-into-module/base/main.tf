resource "kubernetes_namespace_v1" "harbor" {
  metadata {
    name = "harbor"
  }
}

resource "random_password" "harbor_admin" {
  length  = 16
  special = false
}

resource "random_password" "harbor_db" {
  length  = 16
  special = false
}

resource "random_password" "harbor_core" {
  length  = 16
  special = false
}

resource "helm_release" "harbor" {
  name      = "harbor"
  namespace = kubernetes_namespace_v1.harbor.metadata[0].name
  chart     = "./charts/harbor"
  values = [<<-YAML
    harborAdminPassword: ${random_password.harbor_admin.result}
    secretKey: ${random_password.harbor_core.result}
    database:
      internal:
        password: ${random_password.harbor_db.result}
  YAML
  ]
}
