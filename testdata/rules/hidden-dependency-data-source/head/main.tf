resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "x"
}

data "local_file" "c" {
 filename = "out/app.conf"
}
