provider "kubernetes" {}

provider "helm" {}

locals {
  classes = {
    external = {
      replicas = 4
    }
    internal = {
      replicas = 2
    }
  }
}

resource "kubernetes_namespace_v1" "ingress" {
  for_each = local.classes
  metadata {
    name = "ingress-${each.key}"
    labels = {
      "pod-security.kubernetes.io/enforce" = "baseline"
    }
  }
}

resource "tls_private_key" "fallback" {
  for_each  = local.classes
  algorithm = "RSA"
}

resource "tls_self_signed_cert" "fallback" {
  for_each              = local.classes
  private_key_pem       = tls_private_key.fallback[each.key].private_key_pem
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "${each.key}.ingress.example.com"
  }
}

resource "kubernetes_secret_v1" "fallback_tls" {
  for_each = local.classes
  metadata {
    name      = "default-tls"
    namespace = kubernetes_namespace_v1.ingress[each.key].metadata[0].name
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.fallback[each.key].cert_pem
    "tls.key" = tls_private_key.fallback[each.key].private_key_pem
  }
}

resource "helm_release" "ingress" {
  for_each  = local.classes
  name      = "ingress-nginx"
  namespace = kubernetes_namespace_v1.ingress[each.key].metadata[0].name
  chart     = "./charts/ingress-nginx"
  atomic    = true
  values = [yamlencode({
    controller = {
      replicaCount = each.value.replicas
      ingressClass = each.key
      extraArgs = {
        default-ssl-certificate = "ingress-${each.key}/default-tls"
      }
    }
  })]
}
