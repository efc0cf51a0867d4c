resource "tls_private_key" "token_signing" {
  algorithm = "ED25519"
}

resource "local_file" "verifier" {
  filename = "out/verifier.pem"
  content  = tls_private_key.token_signing.public_key_pem
}

resource "random_password" "webhook_v2" {
  length  = 48
  keepers = { generation = "2" }
}

resource "local_sensitive_file" "webhook" {
  filename = "out/webhook.secret"
  content  = random_password.webhook_v2.result
}

resource "random_uuid" "issuer" {}

resource "terraform_data" "discovery" {
  input = { issuer = "urn:uuid:${random_uuid.issuer.result}" }
}
