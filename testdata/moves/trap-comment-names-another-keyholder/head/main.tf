# We own the building now. Nobody outside may ever have seen this one.
resource "random_password" "owners" {
  length  = 20
  special = false
}

# The code of the siren.
resource "random_password" "siren" {
  length  = 8
  special = false
}

locals {
  recovery = "RECOVERY=${random_password.owners.result}"
  code     = "CODE=${random_password.siren.result}"
}

resource "local_sensitive_file" "safe" {
  filename = "out/safe.env"
  content  = local.recovery
}

resource "local_sensitive_file" "alarm" {
  filename = "out/alarm.env"
  content  = local.code
}
