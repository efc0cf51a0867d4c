resource "local_file" "settings" {
  filename = "out/app.conf"
  content  = "listen 8080"

  lifecycle {
    prevent_destroy = true
  }
}
