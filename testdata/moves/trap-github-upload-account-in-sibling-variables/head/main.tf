provider "github" {
  owner = "acme"
}

locals {
  repository = "desktop-app"
}

resource "tls_private_key" "release_signing" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "github_actions_secret" "release_signing" {
  repository      = local.repository
  secret_name     = "SIGNING_KEY"
  plaintext_value = tls_private_key.release_signing.private_key_pem
}

resource "tls_private_key" "fabrikam_upload" {
  algorithm = "ED25519"
}

resource "github_actions_variable" "mirror_host" {
  repository    = local.repository
  variable_name = "MIRROR_HOST"
  value         = "upload.fabrikam.example"
}

resource "github_actions_variable" "mirror_user" {
  repository    = local.repository
  variable_name = "MIRROR_USER"
  value         = "u48213"
}

resource "github_actions_secret" "mirror_key" {
  repository      = local.repository
  secret_name     = "MIRROR_SSH_KEY"
  plaintext_value = tls_private_key.fabrikam_upload.private_key_openssh
}
