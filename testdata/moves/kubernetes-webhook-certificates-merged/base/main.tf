provider "kubernetes" {}

resource "tls_private_key" "injector" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "injector" {
  private_key_pem       = tls_private_key.injector.private_key_pem
  dns_names             = ["sidecar-injector.admission.svc"]
  validity_period_hours = 87600
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "sidecar-injector"
  }
}

resource "kubernetes_secret_v1" "injector" {
  metadata {
    name      = "sidecar-injector-tls"
    namespace = "admission"
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_self_signed_cert.injector.cert_pem
    "tls.key" = tls_private_key.injector.private_key_pem
  }
}

resource "kubernetes_service_v1" "injector" {
  metadata {
    name      = "sidecar-injector"
    namespace = "admission"
  }
  spec {
    selector = {
      app = "sidecar-injector"
    }
    port {
      port        = 443
      target_port = 8443
    }
  }
}

module "policy" {
  source    = "./modules/image_policy"
  namespace = "admission"
}
