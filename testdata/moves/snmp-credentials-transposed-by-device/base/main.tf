locals {
  devices = toset(["core", "edge", "ups"])
}

resource "random_password" "auth" {
  for_each = local.devices
  length   = 20
  special  = false
}

resource "random_password" "priv" {
  for_each = local.devices
  length   = 20
  special  = false
}

resource "random_id" "engine" {
  for_each    = local.devices
  byte_length = 8
}

resource "local_sensitive_file" "snmp" {
  filename = "out/snmp-auths.yml"
  content = yamlencode({
    auths = {
      for d in local.devices : d => {
        username      = "monitor"
        password      = random_password.auth[d].result
        priv_password = random_password.priv[d].result
        engine_id     = random_id.engine[d].hex
      }
    }
  })
}
