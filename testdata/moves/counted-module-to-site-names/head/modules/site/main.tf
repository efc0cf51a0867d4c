variable "name" {}

resource "random_bytes" "psk" {
  length = 32
}

resource "random_integer" "port" {
  min = 51000
  max = 52000
}

resource "random_uuid" "device" {}

resource "local_sensitive_file" "conf" {
  filename = "wg/${var.name}.conf"
  content  = "[Interface]\nListenPort = ${random_integer.port.result}\n[Peer]\nPresharedKey = ${random_bytes.psk.base64}\n"
}

output "device_id" {
  value = random_uuid.device.result
}
