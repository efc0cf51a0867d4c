variable "host" {}

resource "random_password" "root" {
  length  = 28
  special = false
}

resource "random_password" "exporter" {
  length  = 28
  special = false
}

resource "random_bytes" "keyfile" {
  length = 96
}

resource "tls_private_key" "server" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "tls_self_signed_cert" "server" {
  private_key_pem       = tls_private_key.server.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["server_auth"]
  dns_names             = [var.host]
  subject {
    common_name = var.host
  }
}

resource "local_sensitive_file" "env" {
  filename = "out/mongo.env"
  content  = "METRICS_PASSWORD=${random_password.exporter.result}\nADMIN_PASSWORD=${random_password.root.result}\n"
}

resource "local_sensitive_file" "keyfile" {
  filename = "out/keyfile"
  content  = random_bytes.keyfile.base64
}

resource "local_sensitive_file" "pem" {
  filename = "out/server.pem"
  content  = "${tls_self_signed_cert.server.cert_pem}${tls_private_key.server.private_key_pem}"
}
