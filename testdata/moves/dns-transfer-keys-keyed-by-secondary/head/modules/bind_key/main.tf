variable "name" {}

resource "random_bytes" "secret" {
  length = 32
}

resource "local_sensitive_file" "conf" {
  filename        = "out/${var.name}.key"
  file_permission = "0640"
  content = templatefile("${path.module}/key.tftpl", {
    name   = var.name
    secret = random_bytes.secret.base64
  })
}
