provider "kubernetes" {}

resource "tls_private_key" "ca" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "ca" {
  private_key_pem       = tls_private_key.ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject {
    common_name = "Acme partner CA"
  }
}

resource "tls_private_key" "client" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_cert_request" "client" {
  private_key_pem = tls_private_key.client.private_key_pem
  subject {
    common_name  = "partner-api-client"
    organization = "Contoso Payroll"
  }
}

resource "tls_locally_signed_cert" "client" {
  cert_request_pem      = tls_cert_request.client.cert_request_pem
  ca_private_key_pem    = tls_private_key.ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.ca.cert_pem
  validity_period_hours = 8760
  allowed_uses          = ["client_auth"]
}

resource "kubernetes_config_map_v1" "trust" {
  metadata {
    name      = "partner-ca"
    namespace = "gateway"
  }
  data = {
    "ca.crt" = tls_self_signed_cert.ca.cert_pem
  }
}

resource "kubernetes_secret_v1" "client" {
  metadata {
    name      = "contoso-payroll"
    namespace = "gateway"
  }
  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = tls_locally_signed_cert.client.cert_pem
    "tls.key" = tls_private_key.client.private_key_pem
  }
}

output "client_public_key" {
  value = tls_private_key.client.public_key_pem
}

output "client_certificate" {
  value = tls_locally_signed_cert.client.cert_pem
}
