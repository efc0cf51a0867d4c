resource "local_file" "settings" {
  filename = "out/app.conf"
  content  = "level = info\n"
}

removed {
  from = local_file.config

  lifecycle {
    destroy = false
  }
}
