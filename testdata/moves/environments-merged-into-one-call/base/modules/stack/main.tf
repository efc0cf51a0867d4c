variable "env" {}

resource "random_id" "suffix" {
  byte_length = 4
}

resource "random_password" "admin" {
  length = 20
}

resource "time_static" "created" {}

resource "local_file" "vars" {
  filename = "group_vars/${var.env}.yml"
  content = yamlencode({
    bucket  = "assets-${random_id.suffix.hex}"
    created = time_static.created.rfc3339
  })
}

output "password" {
  value     = random_password.admin.result
  sensitive = true
}
