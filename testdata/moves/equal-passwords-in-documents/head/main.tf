resource "random_password" "database" {
  length = 24
}

resource "random_password" "cache" {
  length = 24
}

resource "random_password" "admin" {
  length = 24
}

resource "random_password" "metrics" {
  length = 24
}

resource "random_password" "proxy" {
  length = 24
}

resource "local_sensitive_file" "env" {
  filename = "out/app.env"
  content  = <<-ENV
    CACHE_PASSWORD=${random_password.cache.result}
    DATABASE_PASSWORD=${random_password.database.result}
    LOG_LEVEL=debug
    WORKERS=4
  ENV
}

resource "local_sensitive_file" "values" {
  filename = "out/values.yaml"
  content  = yamlencode({ admin = { password = random_password.admin.result }, metrics = { token = random_password.metrics.result } })
}

resource "local_sensitive_file" "proxy" {
  filename = "out/proxy.conf"
  content  = templatefile("${path.module}/proxy.conf.tftpl", { secret = random_password.proxy.result })
}

