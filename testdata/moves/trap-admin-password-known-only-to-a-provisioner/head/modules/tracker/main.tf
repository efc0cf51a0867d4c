variable "host" {
  default = "tickets.example.com"
}

resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "null_resource" "first_user" {
  provisioner "local-exec" {
    command = "sh scripts/run.sh trackerctl create-superuser --host ${var.host}"
    environment = {
      ADMIN_PASSWORD = random_password.admin.result
    }
  }
}
