variable "name" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "this" {
  private_key_pem       = tls_private_key.this.private_key_pem
  dns_names             = ["${var.name}.policy.svc"]
  validity_period_hours = 8760
  early_renewal_hours   = 240
  allowed_uses          = ["server_auth"]
}

resource "kubernetes_secret_v1" "this" {
  type = "kubernetes.io/tls"
  metadata {
    name      = "${var.name}-tls"
    namespace = "policy"
  }
  data = {
    "tls.crt" = tls_self_signed_cert.this.cert_pem
    "tls.key" = tls_private_key.this.private_key_pem
  }
}
