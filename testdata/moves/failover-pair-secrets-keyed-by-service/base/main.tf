locals {
  services = [{
    name = "web"
    vip  = "10.4.0.10"
    }, {
    name = "dns"
    vip  = "10.4.0.53"
  }]
}

resource "random_integer" "router_id" {
  count = length(local.services)
  min   = 1
  max   = 255
}

resource "random_password" "auth" {
  count   = length(local.services)
  length  = 8
  special = false
}

resource "local_sensitive_file" "conf" {
  count    = length(local.services)
  filename = "out/${local.services[count.index].name}.conf"
  content = templatefile("${path.module}/vrrp.tftpl", {
    vip  = local.services[count.index].vip
    id   = random_integer.router_id[count.index].result
    pass = random_password.auth[count.index].result
  })
}
