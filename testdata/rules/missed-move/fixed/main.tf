moved {
  from = local_file.config
  to   = local_file.app_config
}

resource "local_file" "app_config" {
  filename        = "out/app.conf"
  content         = "listen 8080"
  file_permission = "0640"
}
