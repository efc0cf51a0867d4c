variable "enable_webhook" {
  default = true
}

variable "enable_metrics" {
  default = true
}

variable "metrics_password" {
  default = null
}

resource "tls_private_key" "webhook" {
  count       = var.enable_webhook ? 1 : 0
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "webhook" {
  count                 = var.enable_webhook ? 1 : 0
  private_key_pem       = tls_private_key.webhook[0].private_key_pem
  dns_names             = ["admission.policy.svc"]
  validity_period_hours = 8760
  allowed_uses          = ["server_auth"]
}

resource "kubernetes_secret_v1" "webhook_tls" {
  count = var.enable_webhook ? 1 : 0
  type  = "kubernetes.io/tls"
  metadata {
    name      = "admission-tls"
    namespace = "policy"
  }
  data = {
    "tls.crt" = tls_self_signed_cert.webhook[0].cert_pem
    "tls.key" = tls_private_key.webhook[0].private_key_pem
  }
}

resource "random_password" "basic_auth" {
  count  = var.enable_metrics && var.metrics_password == null ? 1 : 0
  length = 20
}

resource "kubernetes_secret_v1" "basic_auth" {
  count = var.enable_metrics ? 1 : 0
  metadata {
    name      = "metrics-auth"
    namespace = "policy"
  }
  data = {
    password = try(random_password.basic_auth[0].result, var.metrics_password)
  }
}
