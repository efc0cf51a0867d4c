variable "datacenter" {}

resource "random_bytes" "gossip" {
  length = 32
}

resource "random_uuid" "acl_token" {}

resource "random_pet" "name" {
  prefix = "consul"
}

resource "time_static" "created" {}

resource "local_sensitive_file" "config" {
  filename = "out/${var.datacenter}.json"
  content = jsonencode({
    datacenter = var.datacenter
    encrypt    = random_bytes.gossip.base64
    acl = {
      tokens = {
        initial_management = random_uuid.acl_token.result
      }
    }
    node_meta = {
      cluster = random_pet.name.id
      created = time_static.created.rfc3339
    }
  })
}

resource "null_resource" "register" {
  triggers = {
    cluster = random_pet.name.id
  }
  provisioner "local-exec" {
    command = "echo registering ${self.triggers.cluster}"
  }
}
