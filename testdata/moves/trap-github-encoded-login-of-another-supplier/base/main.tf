provider "github" {
  owner = "acme"
}

variable "translator" {}

resource "random_password" "upload" {
  length  = 32
  special = false
}

resource "random_password" "cache_key" {
  length  = 32
  special = false
}

resource "github_actions_secret" "upload" {
  repository      = "handbook"
  secret_name     = "UPLOAD_BASIC_AUTH"
  plaintext_value = base64encode(join(":", [var.translator, random_password.upload.result]))
}

resource "github_actions_secret" "cache" {
  repository      = "handbook"
  secret_name     = "CACHE_SIGNING_KEY"
  plaintext_value = random_password.cache_key.result
}
