provider "github" {
  owner = "acme"
}

resource "tls_private_key" "app" {
  algorithm = "ED25519"
}

resource "tls_private_key" "cli" {
  algorithm = "ED25519"
}

resource "github_actions_secret" "app" {
  repository      = "desktop"
  secret_name     = "UPDATE_KEY"
  plaintext_value = tls_private_key.app.private_key_pem
}

resource "github_actions_secret" "cli" {
  repository      = "cli"
  secret_name     = "UPDATE_KEY"
  plaintext_value = tls_private_key.cli.private_key_pem
}

resource "local_file" "app" {
  filename = "keys/desktop.pub"
  content  = tls_private_key.app.public_key_pem
}
