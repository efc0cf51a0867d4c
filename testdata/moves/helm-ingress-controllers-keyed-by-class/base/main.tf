provider "kubernetes" {}

provider "helm" {}

resource "kubernetes_namespace_v1" "ingress_public" {
  metadata {
    name = "ingress-external"
  }
}

resource "tls_private_key" "public_default" {
  algorithm = "RSA"
}

resource "tls_self_signed_cert" "public_default" {
  private_key_pem       = tls_private_key.public_default.private_key_pem
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "external.ingress.example.com"
  }
}

resource "kubernetes_secret_v1" "public_default_tls" {
  metadata {
    name      = "default-tls"
    namespace = kubernetes_namespace_v1.ingress_public.metadata[0].name
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.public_default.cert_pem
    "tls.key" = tls_private_key.public_default.private_key_pem
  }
}

resource "helm_release" "nginx_public" {
  name      = "ingress-nginx"
  namespace = kubernetes_namespace_v1.ingress_public.metadata[0].name
  chart     = "./charts/ingress-nginx"
  values = [yamlencode({
    controller = {
      replicaCount = 3
      ingressClass = "external"
      extraArgs = {
        default-ssl-certificate = "ingress-external/default-tls"
      }
    }
  })]
}

resource "kubernetes_namespace_v1" "ingress_private" {
  metadata {
    name = "ingress-internal"
  }
}

resource "tls_private_key" "private_default" {
  algorithm = "RSA"
}

resource "tls_self_signed_cert" "private_default" {
  private_key_pem       = tls_private_key.private_default.private_key_pem
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "internal.ingress.example.com"
  }
}

resource "kubernetes_secret_v1" "private_default_tls" {
  metadata {
    name      = "default-tls"
    namespace = kubernetes_namespace_v1.ingress_private.metadata[0].name
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.private_default.cert_pem
    "tls.key" = tls_private_key.private_default.private_key_pem
  }
}

resource "helm_release" "nginx_private" {
  name      = "ingress-nginx"
  namespace = kubernetes_namespace_v1.ingress_private.metadata[0].name
  chart     = "./charts/ingress-nginx"
  values = [yamlencode({
    controller = {
      replicaCount = 2
      ingressClass = "internal"
      extraArgs = {
        default-ssl-certificate = "ingress-internal/default-tls"
      }
    }
  })]
}
