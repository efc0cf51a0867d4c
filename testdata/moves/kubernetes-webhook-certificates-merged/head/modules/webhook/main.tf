variable "name" {}

variable "namespace" {}

resource "tls_private_key" "serving" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "serving" {
  private_key_pem       = tls_private_key.serving.private_key_pem
  dns_names             = ["${var.name}.${var.namespace}.svc"]
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = var.name
  }
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = "${var.name}-tls"
    namespace = var.namespace
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.serving.cert_pem
    "tls.key" = tls_private_key.serving.private_key_pem
  }
}

resource "kubernetes_service_v1" "this" {
  metadata {
    name      = var.name
    namespace = var.namespace
    labels = {
      "app.kubernetes.io/component" = "webhook"
    }
  }
  spec {
    selector = {
      app = var.name
    }
    port {
      port        = 443
      target_port = 8443
    }
  }
}
