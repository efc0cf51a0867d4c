resource "random_password" "smtp" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "smtp" {
  filename = "out/smtp.env"
  content  = "SMTP_PASSWORD=${random_password.smtp.result}\n"
}

resource "random_password" "redis" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "redis" {
  filename = "out/redis.env"
  content  = "REDIS_PASSWORD=${random_password.redis.result}\n"
}
