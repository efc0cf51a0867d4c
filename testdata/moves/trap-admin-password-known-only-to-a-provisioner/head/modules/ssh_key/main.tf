variable "filename" {}

resource "tls_private_key" "this" {
  algorithm = "ED25519"
}

resource "local_sensitive_file" "key" {
  filename = var.filename
  content  = tls_private_key.this.private_key_openssh
}
