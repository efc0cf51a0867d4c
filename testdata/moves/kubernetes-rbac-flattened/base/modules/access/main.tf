variable "namespace" {}

variable "groups" {}

resource "kubernetes_role" "viewer" {
  metadata {
    name      = "viewer"
    namespace = var.namespace
  }
  rule {
    api_groups = [""]
    resources  = ["pods"]
    verbs      = ["get", "list"]
  }
}

resource "kubernetes_role_binding" "viewer" {
  count = length(var.groups)
  metadata {
    name      = "viewer-${var.groups[count.index]}"
    namespace = var.namespace
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role.viewer.metadata[0].name
  }
  subject {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Group"
    name      = var.groups[count.index]
  }
}
