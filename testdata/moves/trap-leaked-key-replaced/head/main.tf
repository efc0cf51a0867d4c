resource "local_file" "jwks" {
  filename = "out/jwt.pub"
  content  = local.signing.public_key_pem
}

# INC-4471: the signing key and the webhook secret were printed in a CI log. Both must be new.
resource "tls_private_key" "jwt_reissued" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

locals {
  signing = tls_private_key.jwt_reissued
}

resource "random_password" "webhook_after_inc4471" {
  length = 32
}

output "webhook_secret" {
  value     = random_password.webhook_after_inc4471.result
  sensitive = true
}

resource "random_password" "cookie" {
  length = 32
}

resource "local_sensitive_file" "cookie" {
  filename = "out/session.key"
  content  = random_password.cookie.result
}
