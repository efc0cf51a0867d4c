resource "tls_private_key" "syslog_relay" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "syslog_relay" {
  private_key_pem       = tls_private_key.syslog_relay.private_key_pem
  validity_period_hours = 43800
  early_renewal_hours   = 720
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "logs.example.com"
  }
}

resource "local_file" "syslog_relay" {
  filename = "out/relay.crt"
  content  = tls_self_signed_cert.syslog_relay.cert_pem
}
