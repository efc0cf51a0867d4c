provider "github" {
  owner = "acme"
}

locals {
  products = {
    cli   = "acme-cli"
    agent = "fleet-agent"
  }
}

resource "tls_private_key" "signing" {
  for_each    = local.products
  algorithm   = "ECDSA"
  ecdsa_curve = "P256"
}

resource "github_actions_secret" "signing" {
  for_each        = local.products
  repository      = each.value
  secret_name     = "RELEASE_SIGNING_KEY"
  plaintext_value = tls_private_key.signing[each.key].private_key_pem
}

resource "github_actions_variable" "verify" {
  for_each      = local.products
  repository    = each.value
  variable_name = "RELEASE_PUBLIC_KEY"
  value         = tls_private_key.signing[each.key].public_key_pem
}
