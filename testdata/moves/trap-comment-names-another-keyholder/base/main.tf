# Handed to the landlord, who keeps a copy on paper.
resource "random_password" "landlord" {
  length  = 20
  special = false
}

# The code of the alarm.
resource "random_password" "alarm" {
  length  = 8
  special = false
}

locals {
  recovery = "RECOVERY=${random_password.landlord.result}"
  code     = "CODE=${random_password.alarm.result}"
}

resource "local_sensitive_file" "safe" {
  filename = "out/safe.env"
  content  = local.recovery
}

resource "local_sensitive_file" "alarm" {
  filename = "out/alarm.env"
  content  = local.code
}
