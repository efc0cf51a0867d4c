resource "local_file" "jwks" {
  filename = "out/jwt.pub"
  content  = local.signing.public_key_pem
}

resource "tls_private_key" "jwt" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

locals {
  signing = tls_private_key.jwt
}

resource "random_password" "webhook" {
  length = 32
}

output "webhook_secret" {
  value     = random_password.webhook.result
  sensitive = true
}

resource "random_password" "session" {
  length = 32
}

resource "local_sensitive_file" "session" {
  filename = "out/session.key"
  content  = random_password.session.result
}
