resource "random_password" "pg" {
  length  = 24
  special = false
}

resource "random_password" "rabbit" {
  length  = 24
  special = false
}

resource "random_password" "minio" {
  length  = 24
  special = false
}

resource "random_password" "jwt" {
  length  = 24
  special = false
}

resource "local_sensitive_file" "env" {
  filename = "deploy/.env"
  content  = <<-EOT
    DATABASE_URL=postgres://app:${random_password.pg.result}@db/app
    AMQP_URL=amqp://app:${random_password.rabbit.result}@mq
    MINIO_ROOT_PASSWORD=${random_password.minio.result}
    JWT_SECRET=${random_password.jwt.result}
  EOT
}
