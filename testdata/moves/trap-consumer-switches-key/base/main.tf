resource "tls_private_key" "signing" {
  algorithm = "RSA"
  rsa_bits  = 2048
}

resource "local_file" "verifier" {
  filename = "out/verifier.pem"
  content  = tls_private_key.signing.public_key_pem
}

resource "random_password" "webhook" {
  length  = 48
  keepers = { generation = "1" }
}

resource "local_sensitive_file" "webhook" {
  filename = "out/webhook.secret"
  content  = random_password.webhook.result
}

resource "random_uuid" "id" {}

resource "terraform_data" "discovery" {
  input = { issuer = "urn:uuid:${random_uuid.id.result}" }
}
