resource "random_password" "p1" {
  length = 24
}

resource "random_password" "p2" {
  length = 24
}

resource "random_password" "p3" {
  length = 24
}

resource "random_password" "p4" {
  length = 24
}

resource "random_password" "p5" {
  length = 24
}

resource "local_sensitive_file" "env" {
  filename = "out/app.env"
  content  = <<-ENV
    LOG_LEVEL=info
    DATABASE_PASSWORD=${random_password.p1.result}
    CACHE_PASSWORD=${random_password.p2.result}
  ENV
}

resource "local_sensitive_file" "values" {
  filename = "out/values.yaml"
  content  = yamlencode({ admin = { password = random_password.p3.result }, metrics = { token = random_password.p4.result } })
}

resource "local_sensitive_file" "proxy" {
  filename = "out/proxy.conf"
  content  = templatefile("${path.module}/proxy.conf.tftpl", { secret = random_password.p5.result })
}

