resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "level = info\n"
}
