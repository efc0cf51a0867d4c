resource "tls_private_key" "signing_b" {
  algorithm = "ED25519"
}

output "signing_key" {
  value     = tls_private_key.signing_b.public_key_pem
  sensitive = true
}

resource "random_password" "webhook" {
  length = 24
}

output "webhook" {
  value     = random_password.webhook.result
  sensitive = true
}

resource "random_password" "db_v1" {
  length = 30
}

output "database" {
  value     = random_password.db_v1.result
  sensitive = true
}

resource "time_sleep" "wait_for_dns" {
  create_duration = "1ms"
}

