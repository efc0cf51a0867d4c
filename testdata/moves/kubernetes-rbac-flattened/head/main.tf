locals {
  viewers = {
    shop = ["support", "qa"]
    data = ["qa"]
  }
}

locals {
  bindings = merge([for ns, groups in local.viewers : { for g in groups : "${ns}/${g}" => { namespace = ns, group = g } }]...)
}

resource "kubernetes_role_v1" "viewer" {
  for_each = local.viewers
  metadata {
    name      = "viewer"
    namespace = each.key
  }
  rule {
    api_groups = [""]
    resources  = ["pods", "pods/log"]
    verbs      = ["get", "list"]
  }
}

resource "kubernetes_role_binding_v1" "viewer" {
  for_each = local.bindings
  metadata {
    name      = "viewer-${each.value.group}"
    namespace = each.value.namespace
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = kubernetes_role_v1.viewer[each.value.namespace].metadata[0].name
  }
  subject {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Group"
    name      = each.value.group
  }
}

resource "kubernetes_priority_class_v1" "this" {
  for_each = {
    critical = 100000
    batch    = 100
  }
  metadata {
    name = each.key
  }
  value = each.value
}
