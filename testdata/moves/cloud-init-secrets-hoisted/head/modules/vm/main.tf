variable "name" {}

variable "host_key" {}

variable "password_hash" {}

resource "local_sensitive_file" "user_data" {
  filename = "out/${var.name}.yaml"
  content  = "#cloud-config\n${yamlencode({ hostname = var.name, password = var.password_hash, ssh_keys = { ed25519_private = var.host_key } })}"
}
