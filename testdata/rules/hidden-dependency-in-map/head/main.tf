resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "x"
}

resource "null_resource" "reload" {
  triggers = { path = "out/app.conf" }
}

