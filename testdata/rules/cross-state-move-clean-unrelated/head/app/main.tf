resource "local_file" "config" {
  filename = "out/app.conf"
  content  = "listen 80"
}

resource "local_file" "banner" {
  filename = "out/motd.txt"
  content  = "welcome"
}
