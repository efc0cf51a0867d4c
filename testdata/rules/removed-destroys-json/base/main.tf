resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"
}

resource "terraform_data" "release" {
  input = "2026.1"
}
