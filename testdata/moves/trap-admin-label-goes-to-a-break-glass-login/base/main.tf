variable "read_only" {
  default = true
}

resource "random_password" "admin" {
  length  = 24
  special = false
}

resource "random_password" "viewer" {
  length  = 24
  special = false
}

resource "local_sensitive_file" "users" {
  filename = "out/users.properties"
  content  = format("admin=%s\nviewer=%s\n", random_password.admin.result, random_password.viewer.result)
}

resource "local_sensitive_file" "client" {
  filename = "out/client.password"
  content  = var.read_only ? random_password.viewer.result : random_password.admin.result
}
