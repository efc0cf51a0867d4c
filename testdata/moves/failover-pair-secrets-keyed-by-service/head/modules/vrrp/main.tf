variable "name" {}

variable "vip" {}

resource "random_integer" "router_id" {
  min = 1
  max = 255
}

resource "random_password" "auth" {
  length  = 8
  special = false
}

resource "local_sensitive_file" "conf" {
  filename = "out/${var.name}.conf"
  content = templatefile("${path.module}/vrrp.tftpl", {
    vip  = var.vip
    id   = random_integer.router_id.result
    pass = random_password.auth.result
  })
}
