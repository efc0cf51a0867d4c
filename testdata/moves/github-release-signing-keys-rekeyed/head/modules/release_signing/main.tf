variable "repository" {}

resource "tls_private_key" "this" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "github_actions_secret" "private_key" {
  repository      = var.repository
  secret_name     = "RELEASE_SIGNING_KEY"
  plaintext_value = tls_private_key.this.private_key_pem
}

resource "github_actions_variable" "public_key" {
  repository    = var.repository
  variable_name = "RELEASE_PUBLIC_KEY"
  value         = tls_private_key.this.public_key_pem
}
