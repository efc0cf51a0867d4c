resource "random_password" "db" {
  length  = 28
  special = false
}

resource "random_password" "postbox" {
  length  = 28
  special = false
}

resource "random_id" "secret" {
  byte_length = 32
}

resource "local_sensitive_file" "env" {
  filename = "out/forum.env"
  content  = "DATABASE_URL=postgres://forum:${random_password.db.result}@db.example.com/forum\nCOOKIE_SECRET=${random_id.secret.hex}\nSMTP_HOST=smtp.postbox.example.net\nSMTP_LOGIN=acme-1182\nSMTP_PASSWORD=${random_password.postbox.result}\n"
}

resource "local_sensitive_file" "postbox_account" {
  filename = "out/handover/postbox.txt"
  content  = "acme-1182:${random_password.postbox.result}"
}
