variable "organization" {}

resource "tls_private_key" "stable" {
  algorithm = "ED25519"
}

resource "tls_private_key" "nightly" {
  algorithm = "ED25519"
}

resource "tls_self_signed_cert" "stable" {
  private_key_pem       = tls_private_key.stable.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["code_signing"]
  subject {
    common_name  = "stable packages"
    organization = var.organization
  }
}

resource "tls_self_signed_cert" "nightly" {
  private_key_pem       = tls_private_key.nightly.private_key_pem
  validity_period_hours = 43800
  allowed_uses          = ["code_signing"]
  subject {
    common_name  = "nightly packages"
    organization = var.organization
  }
}

resource "local_file" "stable" {
  filename = "out/stable.crt"
  content  = tls_self_signed_cert.stable.cert_pem
}

resource "local_file" "nightly" {
  filename = "out/nightly.crt"
  content  = tls_self_signed_cert.nightly.cert_pem
}

resource "random_uuid" "mirror" {}

output "mirror_id" {
  value = random_uuid.mirror.result
}
