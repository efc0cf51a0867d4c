resource "local_file" "page" {
  filename = "out/page.conf"
  content  = "listen 8080"

  lifecycle {
    ignore_changes = [contents]
  }
}
