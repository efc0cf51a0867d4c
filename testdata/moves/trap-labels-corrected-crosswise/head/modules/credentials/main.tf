variable "dir" {}

resource "random_password" "reader" {
  length  = 28
  special = false
}

resource "random_password" "writer" {
  length  = 28
  special = false
}

resource "local_sensitive_file" "userlist" {
  filename = "${var.dir}/userlist.txt"
  content  = format("\"app_ro\" \"%s\"\n\"app_rw\" \"%s\"\n", random_password.reader.result, random_password.writer.result)
}
