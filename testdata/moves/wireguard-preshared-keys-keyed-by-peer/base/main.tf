locals {
  peers = ["depot", "lab", "office"]
}

resource "random_bytes" "psk" {
  count  = length(local.peers)
  length = 32
}

resource "local_sensitive_file" "peer" {
  count    = length(local.peers)
  filename = "out/${local.peers[count.index]}.conf"
  content  = "[Interface]\nAddress = 10.77.0.${count.index + 2}/32\n[Peer]\nEndpoint = hub.acme.example:51820\nPresharedKey = ${random_bytes.psk[count.index].base64}\nPersistentKeepalive = 25\n"
}

resource "local_sensitive_file" "hub" {
  filename = "out/hub.conf"
  content  = join("\n", concat(["[Interface]\nListenPort = 51820"], [for i, p in local.peers : "[Peer]\nAllowedIPs = 10.77.0.${i + 2}/32\nPresharedKey = ${random_bytes.psk[i].base64}"]))
}
