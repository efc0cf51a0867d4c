resource "tls_private_key" "signing_a" {
  algorithm = "ED25519"
}

output "signing_key" {
  value     = tls_private_key.signing_a.public_key_pem
  sensitive = true
}

resource "random_password" "leaked_webhook" {
  length = 24
}

output "webhook" {
  value     = random_password.leaked_webhook.result
  sensitive = true
}

resource "random_password" "db" {
  length = 30
}

output "database" {
  value     = random_password.db.result
  sensitive = true
}

resource "time_sleep" "wait_for_iam" {
  create_duration = "1ms"
}

