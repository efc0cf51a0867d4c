locals {
  switches = [{
    site    = "office"
    address = "10.10.0.2"
    }, {
    site    = "warehouse"
    address = "10.20.0.2"
    }, {
    site    = "depot"
    address = "10.30.0.2"
  }]
}

resource "random_password" "nas" {
  count   = length(local.switches)
  length  = 32
  special = false
}

resource "local_sensitive_file" "clients" {
  filename = "out/clients.conf"
  content = templatefile("${path.module}/clients.conf.tftpl", {
    clients = [for i, s in local.switches : merge(s, {
      secret = random_password.nas[i].result
    })]
  })
}
