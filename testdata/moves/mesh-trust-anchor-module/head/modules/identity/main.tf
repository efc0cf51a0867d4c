variable "domain" {}

resource "tls_private_key" "trust_anchor" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_private_key" "issuer" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "trust_anchor" {
  private_key_pem       = tls_private_key.trust_anchor.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing", "crl_signing"]
  subject {
    common_name = "root.linkerd.${var.domain}"
  }
}

resource "tls_cert_request" "issuer" {
  private_key_pem = tls_private_key.issuer.private_key_pem
  subject {
    common_name = "identity.linkerd.${var.domain}"
  }
}

resource "tls_locally_signed_cert" "issuer" {
  cert_request_pem      = tls_cert_request.issuer.cert_request_pem
  ca_private_key_pem    = tls_private_key.trust_anchor.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.trust_anchor.cert_pem
  is_ca_certificate     = true
  validity_period_hours = 8760
  early_renewal_hours   = 720
  allowed_uses          = ["cert_signing"]
}

output "anchor" {
  value = tls_self_signed_cert.trust_anchor.cert_pem
}

output "issuer" {
  value = {
    crtPEM = tls_locally_signed_cert.issuer.cert_pem
    keyPEM = tls_private_key.issuer.private_key_pem
  }
  sensitive = true
}
