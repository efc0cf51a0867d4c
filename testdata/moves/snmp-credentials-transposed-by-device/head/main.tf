locals {
  devices = toset(["core", "edge", "ups"])
}

module "device" {
  source   = "./modules/snmp_device"
  for_each = local.devices
  username = "monitor"
}

resource "local_sensitive_file" "exporter_auths" {
  filename = "out/snmp-auths.yml"
  content = yamlencode({
    auths = {
      for name, d in module.device : name => d.auth
    }
  })
}
