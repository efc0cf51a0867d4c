variable "namespace" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  dns_names             = ["image-policy.${var.namespace}.svc"]
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "image-policy"
  }
}

resource "kubernetes_secret_v1" "this" {
  metadata {
    name      = "image-policy-tls"
    namespace = var.namespace
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.this.cert_pem
    "tls.key" = tls_private_key.this.private_key_pem
  }
}

resource "kubernetes_service_v1" "this" {
  metadata {
    name      = "image-policy"
    namespace = var.namespace
  }
  spec {
    selector = {
      app = "image-policy"
    }
    port {
      port        = 443
      target_port = 8443
    }
  }
}
