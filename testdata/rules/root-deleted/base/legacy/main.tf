resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"

  lifecycle {
    prevent_destroy = true
  }
}

output "path" {
  value = local_file.config.filename
}
