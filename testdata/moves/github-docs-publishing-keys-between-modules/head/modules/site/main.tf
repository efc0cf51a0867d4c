variable "repository" {}

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "this" {
  repository = "${var.repository}-site"
  title      = "Publish from CI"
  read_only  = false
  key        = tls_private_key.this.public_key_openssh
}

resource "github_actions_secret" "key" {
  repository      = var.repository
  secret_name     = "PUBLISH_KEY"
  plaintext_value = tls_private_key.this.private_key_openssh
}
