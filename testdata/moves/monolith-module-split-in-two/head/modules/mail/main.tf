variable "domain" {}

resource "tls_private_key" "dkim" {
  algorithm = "ED25519"
}

resource "random_password" "relay" {
  length = 32
}

output "secrets" {
  value = {
    DKIM_KEY      = tls_private_key.dkim.private_key_pem
    SMTP_PASSWORD = random_password.relay.result
  }
  sensitive = true
}
