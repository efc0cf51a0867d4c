resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"
}
