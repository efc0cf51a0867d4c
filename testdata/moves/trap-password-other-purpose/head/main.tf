resource "random_password" "exporter" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "exporter" {
  filename = "out/exporter.env"
  content  = "EXPORTER_PASSWORD=${random_password.exporter.result}\n"
}

resource "random_password" "cache" {
  length  = 32
  special = false
}

resource "local_sensitive_file" "cache" {
  filename = "out/redis.env"
  content  = "REDIS_PASSWORD=${random_password.cache.result}\n"
}
