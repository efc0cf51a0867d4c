variable "directory" {}

resource "random_password" "login" {
  count   = 2
  length  = 28
  special = false
}

resource "local_sensitive_file" "options" {
  filename = "${var.directory}/my.cnf"
  content = templatefile("${path.module}/my.cnf.tftpl", {
    passwords = random_password.login[*].result
  })
}
