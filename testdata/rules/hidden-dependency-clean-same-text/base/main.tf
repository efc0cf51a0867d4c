resource "local_file" "a" {
  filename = "out/a.conf"
  content  = "same content here"
}

