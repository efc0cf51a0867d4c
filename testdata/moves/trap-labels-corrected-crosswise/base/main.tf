resource "random_password" "reader" {
  length  = 28
  special = false
}

resource "random_password" "writer" {
  length  = 28
  special = false
}

resource "local_sensitive_file" "userlist" {
  filename = "pgbouncer/userlist.txt"
  content  = "\"app_rw\" \"${random_password.reader.result}\"\n\"app_ro\" \"${random_password.writer.result}\"\n"
}
