locals {
  hosts = ["oak", "ash", "yew"]
}

resource "random_id" "cluster_token" {
  byte_length = 16
}

resource "random_uuid" "member_id" {
  count = length(local.hosts)
}

resource "tls_private_key" "member" {
  count     = length(local.hosts)
  algorithm = "ED25519"
}

resource "local_file" "inventory" {
  filename = "out/inventory.json"
  content = jsonencode({
    cluster = random_id.cluster_token.hex
    members = [for i, h in local.hosts : { host = h, uuid = random_uuid.member_id[i].result, public_key = tls_private_key.member[i].public_key_openssh }]
  })
}
