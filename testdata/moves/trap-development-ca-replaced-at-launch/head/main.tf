resource "tls_private_key" "production_ca" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "production_ca" {
  private_key_pem       = tls_private_key.production_ca.private_key_pem
  is_ca_certificate     = true
  validity_period_hours = 87600
  allowed_uses          = ["cert_signing"]
  subject {
    common_name  = "Acme Production Root"
    organization = "Acme"
  }
}

resource "tls_private_key" "api" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "api" {
  private_key_pem = tls_private_key.api.private_key_pem
  dns_names       = ["api.acme.example"]
  subject {
    common_name = "api.acme.example"
  }
}

resource "tls_locally_signed_cert" "api" {
  cert_request_pem      = tls_cert_request.api.cert_request_pem
  ca_private_key_pem    = tls_private_key.production_ca.private_key_pem
  ca_cert_pem           = tls_self_signed_cert.production_ca.cert_pem
  validity_period_hours = 2160
  allowed_uses          = ["server_auth"]
}

resource "local_file" "ca" {
  filename = "out/ca.crt"
  content  = tls_self_signed_cert.production_ca.cert_pem
}

resource "local_sensitive_file" "key" {
  filename = "out/api.key"
  content  = tls_private_key.api.private_key_pem
}
