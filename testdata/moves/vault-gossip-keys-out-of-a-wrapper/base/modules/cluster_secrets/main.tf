variable "mount" {}

variable "datacenter" {}

resource "random_id" "gossip" {
  byte_length = 32
}

resource "random_uuid" "management" {}

resource "vault_kv_secret_v2" "this" {
  mount = var.mount
  name  = "consul/${var.datacenter}"
  data_json = jsonencode({
    gossip           = random_id.gossip.b64_std
    management_token = random_uuid.management.result
  })
}
