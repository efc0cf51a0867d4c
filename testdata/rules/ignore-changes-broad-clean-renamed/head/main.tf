resource "local_file" "settings" {
  filename = "out/app.conf"
  content  = "listen 8080"

  lifecycle {
    ignore_changes = all
  }
}

moved {
  from = local_file.config
  to   = local_file.settings
}
