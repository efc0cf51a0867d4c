variable "password" {
  sensitive = true
  default   = "planted-default-Zq81"
}
variable "unused" {
  sensitive = true
  default   = "planted-unused-Hy42"
}
variable "pin" {
  sensitive = true
  default   = 731942
}
variable "unmarked" {
  default = "planted-unmarked-Kd07"
}

resource "random_pet" "app" {}

resource "random_id" "tail" {
  byte_length = 4
}

resource "local_file" "settings" {
  filename = "out/${random_pet.app.id}-${random_id.tail.hex}.env"
  content  = "TOKEN ${var.unmarked} for ${random_pet.app.id}"
}

resource "local_sensitive_file" "key" {
  filename = "out/key"
  content  = var.password
}

resource "terraform_data" "copies" {
  input = {
    plain  = var.password
    base64 = base64encode("user:${var.password}")
    digest = base64sha256(var.password)
    pin    = var.pin
    by_key = sensitive({ "planted-key-Wm55" = "reader" })
    json   = sensitive(jsonencode({ token = "planted-member-Tb93" }))
  }
}

resource "terraform_data" "big" {
  input = { n = 12345678901234567890123, policy = jsonencode({ Action = ["a", "b"] }), tag = "new" }
}

resource "terraform_data" "after" {}

moved {
  from = terraform_data.before
  to   = terraform_data.after
}

removed {
  from = terraform_data.forgotten
  lifecycle {
    destroy = false
  }
}

import {
  to = random_string.imported
  id = "planted-import-Gs30"
}

resource "random_string" "imported" {
  length = 19
}

data "local_file" "env" {
  filename = local_file.settings.filename
}

resource "terraform_data" "kept" {
  for_each = toset(["", "a\"b"])
}

resource "terraform_data" "swapped" {
  triggers_replace = 2
  lifecycle {
    create_before_destroy = true
  }
}

variable "fail" {
  default = true
}

resource "terraform_data" "stuck" {
  triggers_replace = var.fail
  provisioner "local-exec" {
    command = "test ${var.fail} = false"
  }
  provisioner "local-exec" {
    command = "true planted-command-Xr19"
  }
  lifecycle {
    create_before_destroy = true
  }
}

module "db" {
  source = "./db"
  count  = 1
  secret = "planted-argument-Vn68"
}

output "new" {
  value     = "planted-output-Pc24"
  sensitive = true
}
