provider "github" {
  owner = "acme"
}

module "app_key" {
  source    = "./modules/key"
  algorithm = "ED25519"
}

module "cli_key" {
  source    = "./modules/key"
  algorithm = "ED25519"
}

resource "github_actions_secret" "app" {
  repository      = "kiosk"
  secret_name     = "UPDATE_KEY"
  plaintext_value = module.app_key.private
}

resource "github_actions_secret" "cli" {
  repository      = "cli"
  secret_name     = "UPDATE_KEY"
  plaintext_value = module.cli_key.private
}

resource "local_file" "app" {
  filename = "keys/kiosk.pub"
  content  = module.app_key.public
}
