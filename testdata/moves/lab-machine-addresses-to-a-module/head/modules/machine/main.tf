variable "name" {}

variable "memory" {}

resource "random_id" "nic" {
  byte_length = 3
}

resource "random_uuid" "this" {}

resource "random_password" "console" {
  length  = 8
  special = false
}

locals {
  mac = "52:54:00:${join(":", regexall("..", random_id.nic.hex))}"
}

resource "local_sensitive_file" "definition" {
  filename = "out/${var.name}.conf"
  content  = format("uuid=%s\nmac=%s\nvncpasswd=%s\nmemory=%d\n", random_uuid.this.result, local.mac, random_password.console.result, var.memory)
}
