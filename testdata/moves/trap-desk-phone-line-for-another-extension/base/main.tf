locals {
  extensions = [2104, 2150]
}

resource "random_password" "line" {
  count   = length(local.extensions)
  length  = 20
  special = false
}

resource "random_password" "admin_pin" {
  length  = 8
  special = false
  upper   = false
  lower   = false
}

resource "local_sensitive_file" "phone" {
  filename = "out/reception-phone.json"
  content = jsonencode({
    admin_pin = random_password.admin_pin.result
    line1 = {
      extension = local.extensions[0]
      secret    = random_password.line[0].result
    }
    line2 = {
      extension = local.extensions[1]
      secret    = random_password.line[1].result
    }
  })
}
