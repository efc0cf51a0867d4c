resource "random_password" "env" {
  for_each = toset(["AMQP_PASSWORD", "CSRF_SECRET", "DATABASE_PASSWORD", "METRICS_TOKEN", "SECRET_KEY_BASE"])
  length   = 40
  special  = false
}

resource "local_sensitive_file" "env" {
  filename = "out/app.env"
  content  = join("", [for k, p in random_password.env : "${k}=${p.result}\n"])
}
