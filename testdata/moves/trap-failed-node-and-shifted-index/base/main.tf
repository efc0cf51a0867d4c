locals {
  hosts = ["oak", "elm", "ash"]
}

resource "random_id" "cluster" {
  byte_length = 16
}

resource "random_uuid" "node" {
  count = length(local.hosts)
}

resource "tls_private_key" "node" {
  count     = length(local.hosts)
  algorithm = "ED25519"
}

resource "local_file" "inventory" {
  filename = "out/inventory.json"
  content = jsonencode({
    cluster = random_id.cluster.hex
    members = [for i, h in local.hosts : { host = h, uuid = random_uuid.node[i].result, public_key = tls_private_key.node[i].public_key_openssh }]
  })
}
