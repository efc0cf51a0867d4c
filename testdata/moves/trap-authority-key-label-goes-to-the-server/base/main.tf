resource "tls_private_key" "vpn" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "vpn" {
  private_key_pem       = tls_private_key.vpn.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing", "crl_signing"]
  subject {
    common_name = "Acme Remote Access"
  }
}

resource "local_file" "vpn" {
  filename = "out/ca.crt"
  content  = tls_self_signed_cert.vpn.cert_pem
}

resource "local_sensitive_file" "vpn" {
  filename = "out/ca.key"
  content  = tls_private_key.vpn.private_key_pem_pkcs8
}
