provider "vault" {}

locals {
  networks = [{
    key  = "staff"
    ssid = "Acme-Staff"
    vlan = 10
    }, {
    key  = "printers"
    ssid = "Acme-Printers"
    vlan = 20
    }, {
    key  = "scanners"
    ssid = "Acme-Scanners"
    vlan = 35
  }]
}

resource "random_password" "psk" {
  for_each = toset(local.networks[*].key)
  length   = 24
  special  = false
}

resource "vault_kv_secret_v2" "wlan" {
  count = length(local.networks)
  mount = "network"
  name  = "controller/wlan${count.index}"
  data_json = jsonencode({
    ssid = local.networks[count.index].ssid
    vlan = local.networks[count.index].vlan
    psk  = random_password.psk[local.networks[count.index].key].result
  })
}
