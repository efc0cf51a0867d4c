variable "length" {}

resource "random_password" "focus" {
  length  = var.length
  special = false
}

resource "random_password" "bridge" {
  length  = var.length
  special = false
}

resource "random_password" "recorder" {
  length  = var.length
  special = false
}

output "focus" {
  value     = random_password.focus.result
  sensitive = true
}

output "bridge" {
  value     = random_password.bridge.result
  sensitive = true
}

output "recorder" {
  value     = random_password.recorder.result
  sensitive = true
}
