resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 9090"

  lifecycle {
    ignore_changes = [content]
  }
}
