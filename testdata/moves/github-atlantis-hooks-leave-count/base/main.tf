provider "github" {
  owner = "acme"
}

provider "kubernetes" {}

variable "repositories" {
  default = ["infra-network", "infra-data", "infra-apps"]
}

resource "random_id" "webhook" {
  byte_length = 32
}

resource "github_repository_webhook" "hook" {
  count      = length(var.repositories)
  repository = var.repositories[count.index]
  events     = ["issue_comment", "pull_request", "push"]
  configuration {
    url          = "https://atlantis.example.com/events"
    content_type = "json"
    secret       = random_id.webhook.hex
  }
}

resource "github_branch_protection" "main" {
  count         = length(var.repositories)
  repository_id = var.repositories[count.index]
  pattern       = "main"
  required_status_checks {
    strict   = true
    contexts = ["atlantis/plan"]
  }
}

resource "kubernetes_secret_v1" "atlantis" {
  metadata {
    name      = "atlantis-vcs"
    namespace = "atlantis"
  }
  data = {
    github_secret = random_id.webhook.hex
  }
}
