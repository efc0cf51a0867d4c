variable "repository" {}

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "this" {
  repository = var.repository
  title      = "mirror"
  key        = tls_private_key.this.public_key_openssh
  read_only  = true
}
