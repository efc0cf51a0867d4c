variable "devices" {}

resource "vault_audit" "device" {
  for_each = var.devices
  type     = each.key
  path     = each.key
  options  = each.value
}
