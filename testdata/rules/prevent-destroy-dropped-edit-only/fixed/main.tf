resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "listen 8080"

  lifecycle {
    prevent_destroy = true
  }
}
