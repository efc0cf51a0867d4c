locals {
  peers = {
    depot  = "10.77.0.2"
    lab    = "10.77.0.3"
    office = "10.77.0.4"
  }
}

resource "random_bytes" "psk" {
  for_each = local.peers
  length   = 32
}

resource "local_sensitive_file" "peer" {
  for_each = local.peers
  filename = "out/${each.key}.conf"
  content  = "[Interface]\nAddress = ${each.value}/32\n[Peer]\nEndpoint = hub.acme.example:51820\nPresharedKey = ${random_bytes.psk[each.key].base64}\nPersistentKeepalive = 15\n"
}

resource "local_sensitive_file" "hub" {
  filename = "out/hub.conf"
  content  = join("\n", concat(["[Interface]\nListenPort = 51820\nMTU = 1380"], [for p, ip in local.peers : "[Peer]\nAllowedIPs = ${ip}/32\nPresharedKey = ${random_bytes.psk[p].base64}"]))
}
