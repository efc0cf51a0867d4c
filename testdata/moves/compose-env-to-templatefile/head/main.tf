resource "random_password" "secret" {
  for_each = toset(["database", "broker", "storage", "signing"])
  length   = 24
  special  = false
}

resource "local_sensitive_file" "dotenv" {
  filename = "${path.module}/deploy/.env"
  content = templatefile("${path.module}/env.tftpl", {
    s = { for k, p in random_password.secret : k => p.result }
  })
}
