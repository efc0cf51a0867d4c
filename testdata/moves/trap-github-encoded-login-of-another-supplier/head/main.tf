provider "github" {
  owner = "acme"
}

variable "translator" {}

module "secrets" {
  source = "./modules/ci_secrets"
  length = 32
}

resource "github_actions_secret" "upload" {
  repository      = "handbook"
  secret_name     = "UPLOAD_BASIC_AUTH"
  plaintext_value = base64encode(join(":", [var.translator, module.secrets.upload]))
}

resource "github_actions_secret" "cache" {
  repository      = "handbook"
  secret_name     = "CACHE_SIGNING_KEY"
  plaintext_value = module.secrets.cache_key
}
