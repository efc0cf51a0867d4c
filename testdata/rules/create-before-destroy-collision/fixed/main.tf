resource "local_file" "config" {
  filename        = "out/app.conf"
  content         = "listen 9090"
  file_permission = "0640"

  lifecycle {
    create_before_destroy = false
  }
}
