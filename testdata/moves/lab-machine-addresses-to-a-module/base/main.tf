locals {
  machines = ["router", "dns", "builder"]
}

resource "random_id" "mac" {
  count       = length(local.machines)
  byte_length = 3
}

resource "random_uuid" "machine" {
  count = length(local.machines)
}

resource "random_password" "vnc" {
  count   = length(local.machines)
  length  = 8
  special = false
}

resource "local_sensitive_file" "domain" {
  count    = length(local.machines)
  filename = "out/${local.machines[count.index]}.conf"
  content  = format("uuid=%s\nmac=52:54:00:%s\nvncpasswd=%s\nmemory=%d\n", random_uuid.machine[count.index].result, join(":", regexall("..", random_id.mac[count.index].hex)), random_password.vnc[count.index].result, 2048)
}
