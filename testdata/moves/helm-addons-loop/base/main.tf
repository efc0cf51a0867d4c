resource "kubernetes_namespace_v1" "nginx" {
  metadata {
    name = "ingress"
  }
}

resource "kubernetes_namespace_v1" "certs" {
  metadata {
    name = "cert-manager"
  }
}

resource "kubernetes_namespace_v1" "grafana" {
  metadata {
    name = "dashboards"
  }
}

resource "random_password" "grafana" {
  length  = 20
  special = false
}

resource "helm_release" "nginx" {
  name      = "ingress"
  namespace = kubernetes_namespace_v1.nginx.id
  chart     = "./charts/addon"
  values = [yamlencode({
    replicas = 2
  })]
}

resource "helm_release" "certs" {
  name      = "cert-manager"
  namespace = kubernetes_namespace_v1.certs.id
  chart     = "./charts/addon"
  values = [yamlencode({
    installCRDs = true
  })]
}

resource "helm_release" "grafana" {
  name      = "dashboards"
  namespace = kubernetes_namespace_v1.grafana.id
  chart     = "./charts/addon"
  values = [yamlencode({
    adminPassword = random_password.grafana.result
  })]
}
