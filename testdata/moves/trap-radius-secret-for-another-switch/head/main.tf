locals {
  switches = {
    s010 = {
      site    = "office"
      address = "10.10.0.2"
    }
    s020 = {
      site    = "warehouse"
      address = "10.20.0.2"
    }
    s040 = {
      site    = "showroom"
      address = "10.40.0.2"
    }
  }
}

resource "random_password" "shared_secret" {
  for_each = local.switches
  length   = 32
  special  = false
}

resource "local_sensitive_file" "radius_clients" {
  filename = "out/clients.conf"
  content = templatefile("${path.module}/clients.conf.tftpl", {
    clients = [for k, s in local.switches : merge(s, {
      secret = random_password.shared_secret[k].result
    })]
  })
}
