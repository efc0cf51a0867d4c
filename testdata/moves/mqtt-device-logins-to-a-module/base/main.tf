locals {
  devices = ["boiler", "gate", "meter"]
}

resource "random_password" "device" {
  count   = length(local.devices)
  length  = 24
  special = false
}

resource "random_uuid" "client" {
  count = length(local.devices)
}

resource "local_sensitive_file" "device" {
  count    = length(local.devices)
  filename = "out/devices/${local.devices[count.index]}.yaml"
  content = yamlencode({
    username  = local.devices[count.index]
    password  = random_password.device[count.index].result
    client_id = random_uuid.client[count.index].result
  })
}

resource "local_sensitive_file" "passwd" {
  filename = "out/broker/users"
  content  = join("\n", [for i, name in local.devices : "${name}:${random_password.device[i].bcrypt_hash}"])
}
