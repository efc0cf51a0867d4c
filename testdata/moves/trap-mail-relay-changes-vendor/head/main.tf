resource "random_password" "postgres" {
  length  = 28
  special = false
}

resource "random_password" "mailhawk" {
  length  = 28
  special = false
}

resource "random_id" "cookie_secret" {
  byte_length = 32
}

resource "local_sensitive_file" "env" {
  filename = "out/forum.env"
  content  = "DATABASE_URL=postgres://forum:${random_password.postgres.result}@db.example.com/forum\nCOOKIE_SECRET=${random_id.cookie_secret.hex}\nSMTP_HOST=relay.mailhawk.example.org\nSMTP_LOGIN=forum@acme.example\nSMTP_PASSWORD=${random_password.mailhawk.result}\n"
}

resource "local_sensitive_file" "mailhawk_account" {
  filename = "out/handover/mailhawk.txt"
  content  = "forum@acme.example:${random_password.mailhawk.result}"
}
