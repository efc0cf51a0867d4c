provider "vault" {}

locals {
  apps = toset(["accounts", "forum"])
}

resource "vault_transit_secret_backend_key" "app" {
  for_each           = local.apps
  backend            = "transit"
  name               = each.key
  auto_rotate_period = 7776000
}

resource "random_id" "pepper" {
  for_each    = local.apps
  byte_length = 32
}

resource "vault_kv_secret_v2" "pepper" {
  for_each = local.apps
  mount    = "apps"
  name     = "${each.key}/hashing"
  data_json = jsonencode({
    pepper = random_id.pepper[each.key].hex
    cost   = 12
  })
}
