variable "repository" {}

resource "random_id" "this" {
  byte_length = 20
}

resource "github_repository_webhook" "this" {
  repository = var.repository
  events     = ["push"]
  configuration {
    url          = "https://build.example.com/hooks/${var.repository}"
    content_type = "json"
    secret       = random_id.this.hex
  }
}
