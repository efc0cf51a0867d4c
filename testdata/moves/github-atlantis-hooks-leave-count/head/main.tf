provider "github" {
  owner = "acme"
}

provider "kubernetes" {}

variable "repositories" {
  default = ["infra-network", "infra-data", "infra-apps"]
}

resource "random_id" "atlantis_webhook_secret" {
  byte_length = 32
}

resource "github_repository_webhook" "atlantis" {
  for_each   = toset(var.repositories)
  repository = each.key
  events     = ["issue_comment", "pull_request", "pull_request_review", "push"]
  configuration {
    url          = "https://atlantis.example.com/events"
    content_type = "json"
    secret       = random_id.atlantis_webhook_secret.hex
  }
}

resource "github_branch_protection" "main" {
  for_each      = toset(var.repositories)
  repository_id = each.key
  pattern       = "main"
  required_status_checks {
    strict   = true
    contexts = ["atlantis/plan", "atlantis/apply"]
  }
}

resource "kubernetes_secret_v1" "atlantis" {
  metadata {
    name      = "atlantis-vcs"
    namespace = "atlantis"
  }
  data = {
    github_secret = random_id.atlantis_webhook_secret.hex
  }
}
