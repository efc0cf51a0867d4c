provider "github" {
  owner = "acme"
}

locals {
  repository = "desktop-app"
}

resource "tls_private_key" "cosign" {
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "github_actions_secret" "cosign" {
  repository      = local.repository
  secret_name     = "SIGNING_KEY"
  plaintext_value = tls_private_key.cosign.private_key_pem
}

resource "tls_private_key" "contoso_upload" {
  algorithm = "ED25519"
}

resource "github_actions_variable" "mirror_host" {
  repository    = local.repository
  variable_name = "MIRROR_HOST"
  value         = "sftp.contoso.example"
}

resource "github_actions_variable" "mirror_user" {
  repository    = local.repository
  variable_name = "MIRROR_USER"
  value         = "acme-releases"
}

resource "github_actions_secret" "mirror_key" {
  repository      = local.repository
  secret_name     = "MIRROR_SSH_KEY"
  plaintext_value = tls_private_key.contoso_upload.private_key_openssh
}
