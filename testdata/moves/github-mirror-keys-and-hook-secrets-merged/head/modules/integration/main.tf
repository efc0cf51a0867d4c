variable "repository" {}

resource "tls_private_key" "mirror" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "mirror" {
  repository = var.repository
  title      = "mirror"
  key        = tls_private_key.mirror.public_key_openssh
  read_only  = true
}

resource "random_id" "signature" {
  byte_length = 20
}

resource "github_repository_webhook" "build" {
  repository = var.repository
  events     = ["push", "pull_request"]
  configuration {
    url          = "https://build.example.com/hooks/${var.repository}"
    content_type = "json"
    secret       = random_id.signature.hex
  }
}
