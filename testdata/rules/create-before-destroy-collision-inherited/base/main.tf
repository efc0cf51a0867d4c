resource "local_file" "config" {
  filename = "out/config.conf"
  content  = "listen 8080"
}

resource "terraform_data" "reload" {
  input = local_file.config.filename

  lifecycle {
    create_before_destroy = true
  }
}
