variable "repository" {}

resource "tls_private_key" "deploy" {
  algorithm = "ED25519"
}

resource "github_repository_deploy_key" "this" {
  repository = var.repository
  title      = "Argo CD"
  key        = tls_private_key.deploy.public_key_openssh
  read_only  = true
}

resource "random_password" "hook" {
  length  = 40
  special = false
}

resource "github_repository_webhook" "this" {
  repository = var.repository
  events     = ["push"]
  configuration {
    url          = "https://argocd.example.com/api/webhook"
    content_type = "json"
    secret       = random_password.hook.result
  }
}
