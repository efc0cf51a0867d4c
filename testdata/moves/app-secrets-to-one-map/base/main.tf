resource "random_password" "session" {
  length  = 40
  special = false
}

resource "random_password" "csrf" {
  length  = 40
  special = false
}

resource "random_password" "db" {
  length  = 40
  special = false
}

resource "random_password" "queue" {
  length  = 40
  special = false
}

resource "local_sensitive_file" "dotenv" {
  filename = "out/app.env"
  content  = "AMQP_PASSWORD=${random_password.queue.result}\nCSRF_SECRET=${random_password.csrf.result}\nDATABASE_PASSWORD=${random_password.db.result}\nSECRET_KEY_BASE=${random_password.session.result}\n"
}
