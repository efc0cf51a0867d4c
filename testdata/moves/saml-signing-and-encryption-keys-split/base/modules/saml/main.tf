variable "host" {}

resource "tls_private_key" "sig" {
  algorithm = "RSA"
  rsa_bits  = 2048
}

resource "tls_private_key" "enc" {
  algorithm = "RSA"
  rsa_bits  = 2048
}

resource "tls_self_signed_cert" "sig" {
  private_key_pem       = tls_private_key.sig.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["digital_signature"]
  subject {
    common_name         = var.host
    organizational_unit = "signing"
  }
}

resource "tls_self_signed_cert" "enc" {
  private_key_pem       = tls_private_key.enc.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["key_encipherment"]
  subject {
    common_name         = var.host
    organizational_unit = "encryption"
  }
}

output "files" {
  value = {
    "signing.key"    = tls_private_key.sig.private_key_pem
    "signing.crt"    = tls_self_signed_cert.sig.cert_pem
    "encryption.key" = tls_private_key.enc.private_key_pem
    "encryption.crt" = tls_self_signed_cert.enc.cert_pem
  }
  sensitive = true
}
