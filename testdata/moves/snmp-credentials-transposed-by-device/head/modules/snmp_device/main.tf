variable "username" {}

resource "random_password" "passphrase" {
  for_each = toset(["authentication", "privacy"])
  length   = 20
  special  = false
}

resource "random_id" "snmp_engine" {
  byte_length = 8
}

output "auth" {
  value = {
    username      = var.username
    version       = 3
    password      = random_password.passphrase["authentication"].result
    priv_password = random_password.passphrase["privacy"].result
    engine_id     = random_id.snmp_engine.hex
  }
}
