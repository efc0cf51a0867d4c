variable "name" {}

resource "random_password" "admin" {
  length = 24
}

resource "random_uuid" "instance" {}

resource "local_sensitive_file" "env" {
  filename = "out/${var.name}.env"
  content  = "ADMIN_PASSWORD=${random_password.admin.result}\n"
}

output "instance_id" {
  value = random_uuid.instance.result
}
