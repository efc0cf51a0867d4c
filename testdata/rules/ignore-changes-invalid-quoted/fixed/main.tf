resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"

  lifecycle {
    ignore_changes = [file_permission, directory_permission]
  }
}
