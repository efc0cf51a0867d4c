variable "controllers" {}

resource "random_bytes" "key" {
  count  = length(var.controllers)
  length = 16
}

resource "vault_kv_secret_v2" "slot" {
  count = length(var.controllers)
  mount = "facilities"
  name  = "osdp/slot-${count.index}"
  data_json = jsonencode({
    serial = var.controllers[count.index].serial
    door   = var.controllers[count.index].door
    key    = random_bytes.key[count.index].hex
  })
}
