resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "x"
}

