variable "name" {}

variable "keepalive" {
  default = 60
}

resource "random_password" "login" {
  length  = 24
  special = false
}

resource "random_uuid" "client_id" {}

resource "local_sensitive_file" "settings" {
  filename = "out/devices/${var.name}.yaml"
  content = yamlencode({
    username  = var.name
    password  = random_password.login.result
    client_id = random_uuid.client_id.result
    keepalive = var.keepalive
  })
}

output "entry" {
  value = "${var.name}:${random_password.login.bcrypt_hash}"
}
