provider "vault" {}

locals {
  controllers = [{
    serial = 40117
    door   = 101
    }, {
    serial = 40152
    door   = 102
    }, {
    serial = 40188
    door   = 214
  }]
}

resource "random_bytes" "key" {
  count  = length(local.controllers)
  length = 16
}

resource "vault_kv_secret_v2" "slot" {
  count = length(local.controllers)
  mount = "facilities"
  name  = "osdp/slot-${count.index}"
  data_json = jsonencode({
    serial = local.controllers[count.index].serial
    door   = local.controllers[count.index].door
    key    = random_bytes.key[count.index].hex
  })
}
