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

resource "random_id" "suffix" {
  byte_length = 4
}

resource "local_file" "env" {
  filename = "out/${random_pet.app.id}-${random_id.suffix.hex}.env"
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
  input = { n = 12345678901234567890123, policy = jsonencode({ Action = ["b", "a"], Sid = "" }), tag = "old" }
}

resource "terraform_data" "before" {}
resource "terraform_data" "dropped" {}
resource "terraform_data" "forgotten" {}

resource "terraform_data" "kept" {
  for_each = toset(["", "a\"b"])
}

resource "terraform_data" "swapped" {
  triggers_replace = 1
  lifecycle {
    create_before_destroy = true
  }
}

variable "fail" {
  default = false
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

output "old" {
  value     = "planted-output-Pc24"
  sensitive = true
}
