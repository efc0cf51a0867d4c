variable "server_name" {}

variable "max_upload_size" {
  default = "50M"
}

resource "random_password" "secret" {
  for_each = toset(["macaroon", "form", "registration"])
  length   = 50
  special  = false
}

resource "random_bytes" "signing_key" {
  length = 32
}

resource "random_string" "key_id" {
  length  = 4
  special = false
  numeric = false
}

resource "local_sensitive_file" "config" {
  filename = "out/homeserver.yaml"
  content = yamlencode({
    server_name                = var.server_name
    max_upload_size            = var.max_upload_size
    report_stats               = false
    macaroon_secret_key        = random_password.secret["macaroon"].result
    form_secret                = random_password.secret["form"].result
    registration_shared_secret = random_password.secret["registration"].result
  })
}

resource "local_sensitive_file" "signing_key" {
  filename = "out/${var.server_name}.signing.key"
  content  = "ed25519 a_${random_string.key_id.result} ${random_bytes.signing_key.base64}\n"
}

resource "null_resource" "restart" {
  triggers = {
    key = local_sensitive_file.signing_key.content_sha256
  }
  provisioner "local-exec" {
    command = "touch out/restart-required"
  }
}
