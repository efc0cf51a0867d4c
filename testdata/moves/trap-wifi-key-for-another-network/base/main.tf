provider "vault" {}

locals {
  networks = [{
    ssid = "Acme-Staff"
    vlan = 10
    }, {
    ssid = "Acme-Printers"
    vlan = 20
    }, {
    ssid = "Acme-Conference"
    vlan = 90
  }]
}

resource "random_password" "psk" {
  count   = length(local.networks)
  length  = 24
  special = false
}

resource "vault_kv_secret_v2" "wlan" {
  count = length(local.networks)
  mount = "network"
  name  = "controller/wlan${count.index}"
  data_json = jsonencode({
    ssid = local.networks[count.index].ssid
    vlan = local.networks[count.index].vlan
    psk  = random_password.psk[count.index].result
  })
}
